import { DeleteOutlined, EditOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Checkbox, Descriptions, Form, Input, Popconfirm, Radio, Select, Space, Table, Tag } from 'antd';
import { type ComponentProps, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { Customer, Saved } from '../model';
import { useRecords } from './api';
import { FormModal, optionsOf, REQUIRED, Screen } from './parts';

const COUNTRIES = ['Austria', 'Denmark', 'France', 'Germany', 'Ireland', 'Netherlands', 'Spain', 'Sweden'];
const BLANK: Partial<Customer> = { phone: '', tier: 'Standard', tags: [], newsletter: false, notes: '' };

function CustomerForm(props: Omit<ComponentProps<typeof FormModal<Customer>>, 'children'>) {
  return (
    <FormModal {...props}>
      <Form.Item name="name" label="Name" rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="email" label="Email" rules={[...REQUIRED, { type: 'email' }]}>
        <Input />
      </Form.Item>
      <Form.Item name="phone" label="Phone">
        <Input />
      </Form.Item>
      <Form.Item name="country" label="Country" rules={REQUIRED}>
        <Select options={optionsOf(COUNTRIES)} />
      </Form.Item>
      <Form.Item name="tier" label="Tier">
        <Radio.Group options={['Standard', 'Silver', 'Gold']} />
      </Form.Item>
      <Form.Item name="tags" label="Tags">
        <Select mode="tags" />
      </Form.Item>
      <Form.Item name="notes" label="Notes">
        <Input.TextArea />
      </Form.Item>
      <Form.Item name="newsletter" valuePropName="checked" label={null}>
        <Checkbox>Send the newsletter</Checkbox>
      </Form.Item>
    </FormModal>
  );
}

export function Customers() {
  const { rows, create, update, remove } = useRecords('customers');
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<Saved<Customer> | 'new'>();
  const close = () => setEditing(undefined);
  const tools = (
    <>
      <Input.Search placeholder="Search customers" allowClear onSearch={setSearch} />
      <Button type="primary" icon={<PlusOutlined />} onClick={() => setEditing('new')}>
        New customer
      </Button>
    </>
  );
  return (
    <Screen title="Customers" tools={tools}>
      <Table
        rowKey="id"
        size="small"
        loading={!rows}
        dataSource={rows?.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))}
        columns={[
          {
            title: 'Name',
            sorter: (a, b) => a.name.localeCompare(b.name),
            render: (_, { id, name }) => <Link to={`${id}`}>{name}</Link>,
          },
          { title: 'Email', dataIndex: 'email' },
          { title: 'Country', dataIndex: 'country' },
          { title: 'Tier', dataIndex: 'tier' },
          {
            title: 'Actions',
            render: (_, customer) => (
              <Space>
                <Button size="small" icon={<EditOutlined />} onClick={() => setEditing(customer)} />
                <Popconfirm title="Delete this customer?" onConfirm={() => remove(customer.id, 'Customer deleted')}>
                  <Button size="small" danger icon={<DeleteOutlined />} />
                </Popconfirm>
              </Space>
            ),
          },
        ]}
      />
      {editing === 'new' ? (
        <CustomerForm
          title="New customer"
          initial={BLANK}
          onSave={(fields) => create(fields, 'Customer created')}
          onClose={close}
        />
      ) : (
        editing && (
          <CustomerForm
            title="Edit customer"
            initial={editing}
            onSave={(fields) => update([editing.id], fields, 'Customer saved')}
            onClose={close}
          />
        )
      )}
    </Screen>
  );
}

export function CustomerDetails() {
  const { id } = useParams();
  const customer = useRecords('customers').rows?.find((row) => row.id === Number(id));
  if (!customer) return null;
  return (
    <Screen title={customer.name}>
      <Descriptions
        bordered
        column={2}
        items={[
          { label: 'Email', children: customer.email },
          { label: 'Phone', children: customer.phone },
          { label: 'Country', children: customer.country },
          { label: 'Tier', children: customer.tier },
          { label: 'Tags', children: customer.tags.map((tag) => <Tag key={tag}>{tag}</Tag>) },
          { label: 'Notes', children: customer.notes },
        ]}
      />
    </Screen>
  );
}
