import { PlusOutlined } from '@ant-design/icons';
import type { ColDef } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { Button, Form, Input, InputNumber, Select } from 'antd';
import { useState } from 'react';
import type { Product, Saved } from '../model';
import { useRecords } from './api';
import { FormModal, optionsOf, REQUIRED, Screen } from './parts';

const CATEGORIES = ['Electronics', 'Furniture', 'Paper', 'Writing'];

const COLUMNS: ColDef<Saved<Product>>[] = [
  { field: 'sku', headerName: 'SKU' },
  { field: 'name', flex: 1 },
  { field: 'category', filter: true },
  { field: 'price', editable: true, valueFormatter: ({ value }) => value?.toFixed(2) },
  { field: 'stock', editable: true },
];

export function Products() {
  const { rows, create, update } = useRecords('products');
  const [search, setSearch] = useState('');
  const [creating, setCreating] = useState(false);
  const tools = (
    <>
      <Input placeholder="Search products" allowClear onChange={(event) => setSearch(event.target.value)} />
      <Button type="primary" icon={<PlusOutlined />} onClick={() => setCreating(true)}>
        New product
      </Button>
    </>
  );
  return (
    <Screen title="Products" tools={tools}>
      <div style={{ height: 560 }}>
        <AgGridReact
          rowData={rows}
          columnDefs={COLUMNS}
          quickFilterText={search}
          onCellValueChanged={({ data }) => update([data.id], data, 'Product saved')}
        />
      </div>
      {creating && (
        <FormModal<Product>
          title="New product"
          onSave={(fields) => create({ ...fields, stock: 0 }, 'Product created')}
          onClose={() => setCreating(false)}
        >
          <Form.Item name="sku" label="SKU" rules={REQUIRED}>
            <Input />
          </Form.Item>
          <Form.Item name="name" label="Name" rules={REQUIRED}>
            <Input />
          </Form.Item>
          <Form.Item name="category" label="Category" rules={REQUIRED}>
            <Select options={optionsOf(CATEGORIES)} />
          </Form.Item>
          <Form.Item name="price" label="Price" rules={REQUIRED}>
            <InputNumber min={0} precision={2} />
          </Form.Item>
        </FormModal>
      )}
    </Screen>
  );
}
