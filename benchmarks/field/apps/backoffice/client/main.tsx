import { UserOutlined } from '@ant-design/icons';
import { AllCommunityModule, ModuleRegistry } from 'ag-grid-community';
import { App, Button, Dropdown, Layout, Menu } from 'antd';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Navigate, Outlet, Route, Routes, useLocation, useNavigate } from 'react-router';
import { api } from './api';
import { Articles } from './articles';
import { CustomerDetails, Customers } from './customers';
import { Documents } from './documents';
import { Login } from './login';
import { OrderDetails, Orders } from './orders';
import { Products } from './products';
import { SettingsScreen } from './settings';

const MENU = ['Customers', 'Orders', 'Products', 'Articles', 'Documents', 'Settings'].map((name) => {
  const key = name.toLowerCase();
  return { key, label: <Link to={`/${key}`}>{name}</Link> };
});

function Shell() {
  const navigate = useNavigate();
  const section = useLocation().pathname.split('/').slice(1, 2);
  const [user, setUser] = useState<{ name: string } | null>();
  useEffect(() => void api<{ name: string }>('session').then(setUser, () => setUser(null)), []);
  if (user === undefined) return null;
  if (user === null) return <Navigate to="/login" replace />;

  const signOut = () => api('session', 'DELETE').then(() => navigate('/login'));
  return (
    <Layout style={{ minHeight: '100vh' }}>
      <Layout.Header style={{ display: 'flex', alignItems: 'center' }}>
        <Menu theme="dark" mode="horizontal" selectedKeys={section} items={MENU} style={{ flex: 1 }} />
        <Dropdown menu={{ items: [{ key: 'out', label: 'Sign out', onClick: signOut }] }}>
          <Button icon={<UserOutlined />}>{user.name}</Button>
        </Dropdown>
      </Layout.Header>
      <Layout.Content style={{ padding: '0 48px' }}>
        <Outlet />
      </Layout.Content>
    </Layout>
  );
}

ModuleRegistry.registerModules([AllCommunityModule]);

createRoot(document.getElementById('root') as HTMLElement).render(
  <App>
    <BrowserRouter>
      <Routes>
        <Route path="login" element={<Login />} />
        <Route element={<Shell />}>
          <Route path="customers" element={<Customers />} />
          <Route path="customers/:id" element={<CustomerDetails />} />
          <Route path="orders" element={<Orders />} />
          <Route path="orders/:number" element={<OrderDetails />} />
          <Route path="products" element={<Products />} />
          <Route path="articles" element={<Articles />} />
          <Route path="documents" element={<Documents />} />
          <Route path="settings" element={<SettingsScreen />} />
          <Route path="*" element={<Navigate to="/customers" replace />} />
        </Route>
      </Routes>
    </BrowserRouter>
  </App>,
);
