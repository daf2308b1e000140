// Writes the bindings' declarations from jibarm.h: node main.mjs csharp|typescript
import { readFileSync } from 'node:fs';
import { csharp } from './csharp.mjs';
import { readHeader } from './header.mjs';
import { typescript } from './typescript.mjs';

const header = readHeader(readFileSync(new URL('../c/include/jibarm/jibarm.h', import.meta.url), 'utf8'));
console.log({ csharp, typescript }[process.argv[2]](header).join('\n'));
