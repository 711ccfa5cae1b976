export async function bundleVerifierPage() {}
