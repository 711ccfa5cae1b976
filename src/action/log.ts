import { info, warning } from '@actions/core';
import { inertLine } from '../report/inert.ts';

export const log = (message: string): void => info(inertLine(message));

export const warn = (message: string): void => warning(inertLine(message));
