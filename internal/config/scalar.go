package config

import (
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// maxGlobChoices bounds the ways in which a pattern is tried on one path.
const maxGlobChoices = 1000

func decodeScalar(node *yaml.Node, t target) error {
	if choices := strings.Fields(t.tag.Get("oneof")); len(choices) > 0 {
		i := slices.IndexFunc(choices, func(c string) bool { return canonical(c) == canonical(node.Value) })
		if i < 0 {
			err := t.errorAt(node, "unknown value")
			err.Valid = choices
			if nearest := Nearest(node.Value, choices); resembles(node.Value, nearest) {
				err.Nearest = nearest
			}
			return err
		}
		t.value.SetString(choices[i])
		return nil
	}
	var problem string
	switch text := strings.TrimSpace(node.Value); t.value.Kind() {
	case reflect.String:
		problem = setText(t, node.Value)
	case reflect.Bool:
		problem = setBool(t, text)
	default:
		problem = setNumber(t, text)
	}
	if problem != "" {
		return t.errorAt(node, problem)
	}
	return nil
}

func setText(t target, text string) (problem string) {
	switch format := t.tag.Get("format"); {
	case text == "":
	case format == "url" && !isPlainURL(text):
		return "must be a URL such as http://localhost:1234/v1, with no password or query in it"
	case format == "variable" && !isVariableName(text):
		return "must be the name of an environment variable in capitals, not the key itself"
	case format == "glob" && !doublestar.ValidatePattern(text):
		return `must be a pattern such as "**/*.go", with every [ and { closed`
	case format == "glob" && globChoices(text) > maxGlobChoices:
		return "has too many {a,b} and ** to be matched quickly; write it as several patterns"
	}
	t.value.SetString(text)
	return ""
}

// globChoices multiplies a pattern's alternatives, taking ** for four.
func globChoices(pattern string) float64 {
	choices := math.Pow(4, float64(strings.Count(pattern, "**")))
	for part := range strings.SplitSeq(pattern, "{") {
		choices *= float64(1 + strings.Count(part, ","))
	}
	return choices
}

func isPlainURL(text string) bool {
	u, err := url.Parse(text)
	if err != nil {
		return false
	}
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	mayHoldSecret := u.User != nil || u.RawQuery != ""
	return isHTTP && u.Host != "" && !mayHoldSecret
}

func isVariableName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsUpper(r) && !unicode.IsDigit(r) })
}

func setBool(t target, text string) (problem string) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		t.value.SetBool(true)
	case "false", "no", "off", "0":
		t.value.SetBool(false)
	default:
		return "must be true or false"
	}
	return ""
}

func setNumber(t target, text string) (problem string) {
	parse, kind := numberParser(t.value.Type())
	number, err := parse(text)
	if err != nil || math.IsNaN(number) {
		return "must be " + kind
	}
	isDefault := text == t.tag.Get("default") // which may stand for "automatic"
	if least, err := parse(t.tag.Get("min")); err == nil && number < least && !isDefault {
		return "must be at least " + t.tag.Get("min")
	}
	if most, err := parse(t.tag.Get("max")); err == nil && number > most {
		return "must be at most " + t.tag.Get("max")
	}
	t.value.Set(reflect.ValueOf(number).Convert(t.value.Type()))
	return ""
}

func numberParser(of reflect.Type) (parse func(string) (float64, error), kind string) {
	switch {
	case of == reflect.TypeFor[time.Duration]():
		return func(text string) (float64, error) {
			duration, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
			return float64(duration), err
		}, "a time with its unit, such as 30s or 5m"
	case of.Kind() == reflect.Float64:
		return func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }, "a number such as 0.5"
	}
	return func(text string) (float64, error) {
		number, err := strconv.ParseInt(text, 10, 32)
		return float64(number), err
	}, "a whole number, in digits alone"
}
