// Package frozen is code as the first release generated it, with a program that uses it. Never
// regenerate or edit it: it stands for what users have in their repositories.
package frozen
