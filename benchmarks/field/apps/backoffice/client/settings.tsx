import { json } from '@codemirror/lang-json';
import CodeMirror from '@uiw/react-codemirror';
import { App, Button, Form, Input, InputNumber, Select, Switch, Tabs } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import type { Settings } from '../model';
import { api } from './api';
import { optionsOf, REQUIRED, Screen } from './parts';

const EXTENSIONS = [json()];
const VALID_JSON = [
  { validator: async (_: unknown, text: string) => void JSON.parse(text), message: 'Not valid JSON' },
];

export function SettingsScreen() {
  const { message } = App.useApp();
  const [settings, setSettings] = useState<Settings>();
  useEffect(() => void api<Settings>('settings').then(setSettings), []);
  if (!settings) return null;

  const save = (fields: Partial<Settings>) =>
    api('settings', 'PATCH', fields).then(() => message.success('Settings saved'));
  const tab = (label: string, fields: ReactNode) => ({
    key: label,
    label,
    children: (
      <Form layout="vertical" initialValues={settings} onFinish={save} style={{ maxWidth: 600 }}>
        {fields}
        <Button type="primary" htmlType="submit">
          Save changes
        </Button>
      </Form>
    ),
  });
  const general = (
    <>
      <Form.Item name="companyName" label="Company name" rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="currency" label="Currency">
        <Select options={optionsOf(['CHF', 'DKK', 'EUR', 'GBP', 'SEK', 'USD'])} />
      </Form.Item>
      <Form.Item name="lowStockLevel" label="Low stock level">
        <InputNumber min={0} />
      </Form.Item>
      <Form.Item name="dailySummary" label="Daily summary email">
        <Switch />
      </Form.Item>
    </>
  );
  const integrations = (
    <Form.Item name="webhook" label="Webhook configuration" rules={VALID_JSON}>
      <CodeMirror height="200px" extensions={EXTENSIONS} />
    </Form.Item>
  );
  return (
    <Screen title="Settings">
      <Tabs items={[tab('General', general), tab('Integrations', integrations)]} />
    </Screen>
  );
}
