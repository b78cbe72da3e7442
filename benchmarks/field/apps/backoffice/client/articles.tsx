import 'quill/dist/quill.snow.css';
import { Button, Collapse, Form, Input } from 'antd';
import Quill from 'quill';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Article } from '../model';
import { useRecords } from './api';
import { FormModal, REQUIRED, Screen } from './parts';

function RichText({ onChange }: { onChange?(html: string): void }) {
  const container = useRef<HTMLDivElement>(null);
  const changed = useEffectEvent((html: string) => onChange?.(html));
  useEffect(() => {
    const quill = new Quill(container.current as HTMLElement, { theme: 'snow', placeholder: 'Write the article' });
    quill.on('text-change', () => changed(quill.root.innerHTML));
  }, []);
  return (
    <div>
      <div ref={container} style={{ height: 200 }} />
    </div>
  );
}

export function Articles() {
  const { rows, create } = useRecords('articles');
  const [creating, setCreating] = useState(false);
  const items = rows?.map(({ id, title, body }) => ({
    key: id,
    label: title,
    children: <div dangerouslySetInnerHTML={{ __html: body }} />,
  }));
  return (
    <Screen
      title="Help articles"
      tools={
        <Button type="primary" onClick={() => setCreating(true)}>
          New article
        </Button>
      }
    >
      <Collapse items={items} />
      {creating && (
        <FormModal<Article>
          title="New article"
          onSave={(fields) => create(fields, 'Article published')}
          onClose={() => setCreating(false)}
        >
          <Form.Item name="title" label="Title" rules={REQUIRED}>
            <Input />
          </Form.Item>
          <Form.Item name="body" label="Body" rules={REQUIRED}>
            <RichText />
          </Form.Item>
        </FormModal>
      )}
    </Screen>
  );
}
