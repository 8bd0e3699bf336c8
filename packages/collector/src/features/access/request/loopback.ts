import { addressRanges } from './address-ranges.ts';

const isLoopbackAddress = addressRanges(['127.0.0.0/8', '::1']);

/** Whether a host name or an address can only mean this machine. No name is resolved, since its owner could change it. */
export const isLoopback = (host: string): boolean =>
  host === '127.0.0.1' || /(^|\.)localhost\.?$/i.test(host) || isLoopbackAddress(host.replace(/^\[(.*)]$/, '$1'));
