import { AutoComplete, DatePicker, Form, Select } from 'antd';
import { createRoot } from 'react-dom/client';
import { AGENTS, PORTS, TAGS } from '../data.js';
import { expose, form, root } from './page.js';

const optionsOf = (all: string[]): { value: string }[] => all.map((value) => ({ value }));
createRoot(root).render(
  <Form
    initialValues={{ origin: form.origin }}
    onValuesChange={(changed) => Object.assign(form, changed, changed.due && { due: changed.due.format('YYYY-MM-DD') })}
  >
    <Form.Item label="Origin" name="origin">
      <Select options={optionsOf(PORTS)} />
    </Form.Item>
    <Form.Item label="Port" name="port">
      <Select options={optionsOf(PORTS)} />
    </Form.Item>
    <Form.Item label="Agent" name="agent">
      <AutoComplete options={optionsOf(AGENTS)} showSearch={{ filterOption: true }} />
    </Form.Item>
    <Form.Item label="Tags" name="tags">
      <Select mode="tags" options={optionsOf(TAGS)} />
    </Form.Item>
    <Form.Item label="Due" name="due">
      <DatePicker />
    </Form.Item>
  </Form>,
);
expose(() => ({ form }));
