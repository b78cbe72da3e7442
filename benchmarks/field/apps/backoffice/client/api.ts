import { App } from 'antd';
import { useCallback, useEffect, useState } from 'react';
import type { Records, Saved } from '../model';

export async function api<T>(path: string, method = 'GET', body?: unknown): Promise<T> {
  const response = await fetch(`/api/${path}`, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export function useRecords<Name extends keyof Records>(name: Name) {
  const { message } = App.useApp();
  const [rows, setRows] = useState<Saved<Records[Name]>[]>();
  const reload = useCallback(async () => setRows(await api(name)), [name]);
  useEffect(() => void reload(), [reload]);

  async function report(request: Promise<unknown>, success: string): Promise<void> {
    await request;
    await reload();
    message.success(success);
  }

  return {
    rows,
    reload,
    create: (fields: Partial<Records[Name]>, success: string) => report(api(name, 'POST', fields), success),
    update: (ids: number[], fields: Partial<Records[Name]>, success: string) =>
      report(Promise.all(ids.map((id) => api(`${name}/${id}`, 'PATCH', fields))), success),
    remove: (id: number, success: string) => report(api(`${name}/${id}`, 'DELETE'), success),
  };
}
