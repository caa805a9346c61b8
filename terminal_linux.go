package main

import "syscall"

// Linux's names for the requests that read and set a terminal's modes.

const getModes, setModes = syscall.TCGETS, syscall.TCSETS
