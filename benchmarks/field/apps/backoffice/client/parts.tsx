import { Flex, Form, Modal, Space, Typography } from 'antd';
import type { ReactNode } from 'react';

export const REQUIRED = [{ required: true }];

export const optionsOf = (values: string[] = []) => values.map((value) => ({ value, label: value }));

export function Screen({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <>
      <Flex justify="space-between" align="baseline">
        <Typography.Title level={3}>{title}</Typography.Title>
        <Space>{tools}</Space>
      </Flex>
      {children}
    </>
  );
}

interface FormModalProps<T> {
  title: string;
  initial?: Partial<T>;
  onSave(fields: T): Promise<void>;
  onClose(): void;
  children: ReactNode;
}

export function FormModal<T>({ title, initial, onSave, onClose, children }: FormModalProps<T>) {
  const [form] = Form.useForm<T>();
  return (
    <Modal open title={title} okText="Save" onOk={form.submit} onCancel={onClose}>
      <Form
        form={form}
        labelCol={{ span: 6 }}
        initialValues={initial}
        onFinish={(fields) => onSave(fields).then(onClose)}
      >
        {children}
      </Form>
    </Modal>
  );
}
