import Aura from '@primeuix/themes/aura';
import dayjs from 'dayjs';
import AutoComplete from 'primevue/autocomplete';
import PrimeVue from 'primevue/config';
import DatePicker from 'primevue/datepicker';
import MultiSelect from 'primevue/multiselect';
import PrimeSelect from 'primevue/select';
import { createApp, reactive, ref } from 'vue/dist/vue.esm-bundler.js';
import { AGENTS, PORTS, TAGS } from '../data.js';
import { expose, form, root } from './page.js';

const agents = ref<string[]>([]);
const due = ref<Date | null>(null);
const suggest = ({ query }: { query: string }): void => {
  agents.value = AGENTS.filter((agent) => agent.includes(query));
};
const field = (label: string, widget: string): string => `<p><label for="${label}">${label}</label> ${widget}</p>`;
createApp({
  components: { AutoComplete, DatePicker, MultiSelect, PrimeSelect },
  setup: () => ({ form: reactive(form), PORTS, TAGS, agents, due, suggest }),
  template: [
    field('Origin', '<PrimeSelect inputId="Origin" v-model="form.origin" :options="PORTS" />'),
    field('Port', '<PrimeSelect inputId="Port" v-model="form.port" :options="PORTS" />'),
    field('Agent', '<AutoComplete inputId="Agent" v-model="form.agent" :suggestions="agents" @complete="suggest" />'),
    field('Tags', '<MultiSelect inputId="Tags" v-model="form.tags" :options="TAGS" display="chip" />'),
    field('Due', '<DatePicker inputId="Due" v-model="due" />'),
  ].join(''),
})
  .use(PrimeVue, { theme: { preset: Aura } })
  .mount(root);
expose(() => ({ form: { ...form, due: due.value ? dayjs(due.value).format('YYYY-MM-DD') : '' } }));
