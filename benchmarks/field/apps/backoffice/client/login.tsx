import { App, Button, Card, Checkbox, Form, Input } from 'antd';
import { useNavigate } from 'react-router';
import { api } from './api';
import { REQUIRED } from './parts';

export function Login() {
  const navigate = useNavigate();
  const { message } = App.useApp();
  const signIn = (fields: unknown) =>
    api('session', 'POST', fields).then(
      () => navigate('/customers'),
      (error: Error) => message.error(error.message),
    );
  return (
    <Card title="Back office" style={{ width: 380, margin: '120px auto' }}>
      <Form layout="vertical" onFinish={signIn}>
        <Form.Item name="username" label="Username" rules={REQUIRED}>
          <Input />
        </Form.Item>
        <Form.Item name="password" label="Password" rules={REQUIRED}>
          <Input.Password />
        </Form.Item>
        <Form.Item name="remember" valuePropName="checked">
          <Checkbox>Remember me</Checkbox>
        </Form.Item>
        <Button type="primary" htmlType="submit" block>
          Sign in
        </Button>
      </Form>
    </Card>
  );
}
