"""The rules that every game shares or builds on."""
