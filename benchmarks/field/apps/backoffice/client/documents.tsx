import { UploadOutlined } from '@ant-design/icons';
import { App, Button, Table, Upload, type UploadFile } from 'antd';
import type { Document, Saved } from '../model';
import { useRecords } from './api';
import { Screen } from './parts';

export function Documents() {
  const { rows, reload, remove } = useRecords('documents');
  const { message, modal } = App.useApp();
  const uploaded = ({ file }: { file: UploadFile }) => {
    if (file.status === 'done') reload().then(() => message.success(`${file.name} uploaded`));
  };
  const confirmDelete = ({ id, name }: Saved<Document>) =>
    modal.confirm({
      title: `Delete ${name}?`,
      okText: 'Delete',
      okType: 'danger',
      onOk: () => remove(id, 'Document deleted'),
    });
  const tools = (
    <Upload action="/api/documents" showUploadList={false} onChange={uploaded}>
      <Button icon={<UploadOutlined />}>Upload</Button>
    </Upload>
  );
  return (
    <Screen title="Documents" tools={tools}>
      <Table
        rowKey="id"
        size="small"
        loading={!rows}
        dataSource={rows}
        pagination={false}
        columns={[
          { title: 'File', dataIndex: 'name' },
          { title: 'Size', render: (_, { content }) => `${content.length} B` },
          {
            render: (_, row) => (
              <Button type="link" danger onClick={() => confirmDelete(row)}>
                Delete
              </Button>
            ),
          },
        ]}
      />
    </Screen>
  );
}
