// Bare names resolve from here, and not from the root package.
export const importAimock = () => import('@copilotkit/aimock')
export const importDshMock = () => import('@deepseek-ai/dsh-llm-mock-server')
