package model_test

import (
	"net/url"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestAPageIsEscapedAsTheStandardLibraryDoes(t *testing.T) {
	for b := range 256 {
		name := "a" + string([]byte{byte(b)})
		repo := model.Repository{Host: "[::1]:8443/my git", Owner: "acme", Name: name}
		want := url.URL{Scheme: "https", Host: "[::1]:8443", Path: "/my git/acme/" + name}
		if got := repo.URL(); got != want.String() {
			t.Errorf("got %s, want %s", got, &want)
		}
	}
}
