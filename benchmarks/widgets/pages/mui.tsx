import { Autocomplete, MenuItem, Stack, TextField } from '@mui/material';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { createRoot } from 'react-dom/client';
import { AGENTS, PORTS, TAGS } from '../data.js';
import { expose, form, root } from './page.js';

const set = (change: Partial<typeof form>): void => void Object.assign(form, change);
const ports = PORTS.map((port) => (
  <MenuItem key={port} value={port}>
    {port}
  </MenuItem>
));
createRoot(root).render(
  <Stack spacing={2} sx={{ width: 400 }}>
    <TextField
      select
      label="Origin"
      defaultValue={form.origin}
      onChange={({ target }) => set({ origin: target.value })}
    >
      {ports}
    </TextField>
    <TextField select label="Port" defaultValue="" onChange={({ target }) => set({ port: target.value })}>
      {ports}
    </TextField>
    <Autocomplete
      options={AGENTS}
      onChange={(_, agent) => set({ agent: agent ?? '' })}
      renderInput={(props) => <TextField {...props} label="Agent" />}
    />
    <Autocomplete
      multiple
      options={TAGS}
      onChange={(_, tags) => set({ tags })}
      renderInput={(props) => <TextField {...props} label="Tags" />}
    />
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Due" onChange={(day) => set({ due: day?.format('YYYY-MM-DD') })} />
    </LocalizationProvider>
  </Stack>,
);
expose(() => ({ form }));
