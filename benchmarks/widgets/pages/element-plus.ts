import 'element-plus/dist/index.css';
import ElementPlus from 'element-plus';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';
import { AGENTS, PORTS, TAGS } from '../data.js';
import { expose, form, root } from './page.js';

const suggest = (text: string): { value: string }[] =>
  AGENTS.filter((agent) => agent.includes(text)).map((value) => ({ value }));
const options = (list: string): string => `<el-option v-for="each in ${list}" :key="each" :value="each" />`;
createApp({
  setup: () => ({ form: reactive(form), PORTS, TAGS, suggest }),
  template: `<el-form>
    <el-form-item label="Origin"><el-select v-model="form.origin">${options('PORTS')}</el-select></el-form-item>
    <el-form-item label="Port"><el-select v-model="form.port">${options('PORTS')}</el-select></el-form-item>
    <el-form-item label="Agent"><el-autocomplete v-model="form.agent" :fetch-suggestions="suggest" /></el-form-item>
    <el-form-item label="Tags"><el-select v-model="form.tags" multiple filterable>${options('TAGS')}</el-select></el-form-item>
    <el-form-item label="Due"><el-date-picker v-model="form.due" value-format="YYYY-MM-DD" /></el-form-item>
  </el-form>`,
})
  .use(ElementPlus)
  .mount(root);
expose(() => ({ form }));
