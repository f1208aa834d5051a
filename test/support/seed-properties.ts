import * as fc from 'fast-check';

// A property test fails the same way on every machine. SEED=n tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
