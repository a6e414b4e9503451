// @vitest-environment jsdom
import { testUnderDom } from './testing/dom-cases.ts'

testUnderDom()
