export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  coverageProvider: 'v8',
  testTimeout: 120_000,
  transform: { '\\.ts$': '<rootDir>/scripts/jest-transform.cjs' },
};
