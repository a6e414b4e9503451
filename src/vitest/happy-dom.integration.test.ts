// @vitest-environment happy-dom
import { testUnderDom } from './testing/dom-cases.ts'

testUnderDom()
