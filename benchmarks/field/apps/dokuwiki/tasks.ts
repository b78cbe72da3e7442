import type { Task } from '../../app.js';
import { adminTasks } from './admin-tasks.js';
import type { Data } from './data.js';
import { pageTasks } from './page-tasks.js';
import { userTasks } from './user-tasks.js';

export const tasks: Task<Data>[] = [...userTasks, ...pageTasks, ...adminTasks];
