// The build is loaded the way an installed package would be.
export default {
  cacheDir: `${import.meta.dirname}/../node_modules/.vite`,
  test: { include: ['*.case.mjs'], testTimeout: 300_000, server: { deps: { external: [/\/dist\//] } } },
}
