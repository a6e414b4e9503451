// Puts this process under Landlock, and then becomes the program. Arguments: the writable folders as JSON, and a command line.
import { forbidNewPrivileges } from './filter.ts'
import { restrictWrites } from './landlock.ts'

const [writable = '[]', ...commandLine] = process.argv.slice(2)
forbidNewPrivileges()
restrictWrites(JSON.parse(writable))
process.execve?.('/usr/bin/env', ['env', ...commandLine], process.env)
