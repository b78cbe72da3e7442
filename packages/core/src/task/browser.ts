import type { CdpContext } from '@engram/cdp';

/** What a task needs of its browser context. One that another library drives can be neither lent nor tapped. */
export type TaskBrowser = Pick<CdpContext, 'newPage'> & Partial<Pick<CdpContext, 'lend' | 'tap' | 'policy'>>;
