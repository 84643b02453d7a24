module github.com/gh-grippy/gh-grippy

go 1.26.0
