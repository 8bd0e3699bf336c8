/** Node's client for a URL. Importing these as ES modules would load all of `fetch` at start-up. */
export function httpModuleFor({ protocol }: URL): Pick<typeof import('node:http'), 'request'> {
  return protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');
}
