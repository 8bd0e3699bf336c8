export async function register() {
  if (process.env.NEXT_RUNTIME === 'nodejs') {
    const { init } = await import('@navlog/sdk');
    await init({ policy: 'policy.yaml' });
  }
}
