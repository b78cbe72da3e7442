import { DownloadOutlined, PlusOutlined } from '@ant-design/icons';
import type { ColDef } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { Button, DatePicker, Descriptions, Form, Input, InputNumber, Popconfirm, Select } from 'antd';
import type { Dayjs } from 'dayjs';
import { useMemo, useRef, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { Order, Saved } from '../model';
import { useRecords } from './api';
import { FormModal, optionsOf, REQUIRED, Screen } from './parts';

type OrderFields = Pick<Order, 'customer' | 'product' | 'quantity'> & { deliveryDate: Dayjs };

const COLUMNS: ColDef<Saved<Order>>[] = [
  { field: 'number', cellRenderer: ({ value }: { value: string }) => <Link to={value}>{value}</Link> },
  { field: 'customer', flex: 1 },
  { field: 'product', flex: 1 },
  { field: 'quantity', width: 110 },
  { field: 'deliveryDate', width: 140 },
  { field: 'status', width: 120 },
];

function NewOrder({ onSave, onClose }: { onSave(order: Partial<Order>): Promise<void>; onClose(): void }) {
  const customers = useRecords('customers').rows?.map(({ name }) => name);
  const products = useRecords('products').rows?.map(({ name }) => name);
  const save = (fields: OrderFields) => onSave({ ...fields, deliveryDate: fields.deliveryDate.format('YYYY-MM-DD') });
  return (
    <FormModal title="New order" initial={{ quantity: 1 }} onSave={save} onClose={onClose}>
      <Form.Item name="customer" label="Customer" rules={REQUIRED}>
        <Select showSearch options={optionsOf(customers)} />
      </Form.Item>
      <Form.Item name="product" label="Product" rules={REQUIRED}>
        <Select showSearch options={optionsOf(products)} />
      </Form.Item>
      <Form.Item name="quantity" label="Quantity" rules={REQUIRED}>
        <InputNumber min={1} />
      </Form.Item>
      <Form.Item name="deliveryDate" label="Delivery date" rules={REQUIRED}>
        <DatePicker />
      </Form.Item>
    </FormModal>
  );
}

export function Orders() {
  const { rows, create, update } = useRecords('orders');
  const grid = useRef<AgGridReact<Saved<Order>>>(null);
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState<string>();
  const [selected, setSelected] = useState<number[]>([]);
  const [creating, setCreating] = useState(false);
  const shown = useMemo(() => rows?.filter((order) => !status || order.status === status), [rows, status]);
  const tools = (
    <>
      <Input placeholder="Search orders" allowClear onChange={(event) => setSearch(event.target.value)} />
      <Select
        placeholder="All statuses"
        allowClear
        options={optionsOf(['Open', 'Shipped', 'Cancelled'])}
        onChange={setStatus}
        style={{ width: 140 }}
      />
      <Button
        disabled={selected.length === 0}
        onClick={() => update(selected, { status: 'Shipped' }, 'Orders shipped')}
      >
        Mark as shipped
      </Button>
      <Button icon={<DownloadOutlined />} onClick={() => grid.current?.api.exportDataAsCsv({ fileName: 'orders.csv' })}>
        Export CSV
      </Button>
      <Button type="primary" icon={<PlusOutlined />} onClick={() => setCreating(true)}>
        New order
      </Button>
    </>
  );
  return (
    <Screen title="Orders" tools={tools}>
      <div style={{ height: 560 }}>
        <AgGridReact
          ref={grid}
          rowData={shown}
          columnDefs={COLUMNS}
          quickFilterText={search}
          pagination
          paginationPageSize={10}
          paginationPageSizeSelector={[10, 20, 50]}
          rowSelection={{ mode: 'multiRow' }}
          onSelectionChanged={({ api }) => setSelected(api.getSelectedRows().map(({ id }) => id))}
        />
      </div>
      {creating && <NewOrder onSave={(order) => create(order, 'Order created')} onClose={() => setCreating(false)} />}
    </Screen>
  );
}

export function OrderDetails() {
  const { number } = useParams();
  const { rows, update } = useRecords('orders');
  const order = rows?.find((row) => row.number === number);
  if (!order) return null;
  const tools = (
    <Popconfirm
      title="Cancel this order?"
      okText="Yes"
      cancelText="No"
      onConfirm={() => update([order.id], { status: 'Cancelled' }, 'Order cancelled')}
    >
      <Button danger>Cancel order</Button>
    </Popconfirm>
  );
  return (
    <Screen title={`Order ${order.number}`} tools={tools}>
      <Descriptions
        items={[
          { label: 'Customer', children: order.customer },
          { label: 'Product', children: order.product },
          { label: 'Quantity', children: order.quantity },
          { label: 'Delivery date', children: order.deliveryDate },
          { label: 'Status', children: order.status },
        ]}
      />
      <Form
        layout="inline"
        initialValues={order}
        onFinish={(fields) => update([order.id], fields, 'Order saved')}
        style={{ marginTop: 24 }}
      >
        <Form.Item name="contactPhone" label="Contact phone">
          <Input />
        </Form.Item>
        <Button htmlType="submit">Save</Button>
      </Form>
    </Screen>
  );
}
