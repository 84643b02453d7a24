package report

import (
	"encoding/json"
	"reflect"
)

// Printable copies a shape with an empty list in place of each nil one, which
// JSON would print as null. Whatever prints a shape passes it through here.
func Printable(shape any) any {
	return withLists(reflect.ValueOf(&shape).Elem()).Interface()
}

func withLists(value reflect.Value) reflect.Value {
	t := value.Type()
	copied := reflect.New(t).Elem()
	copied.Set(value)
	switch kind := t.Kind(); {
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
	case kind == reflect.Struct:
		fillFields(copied)
	case kind == reflect.Slice:
		copied.Set(reflect.MakeSlice(t, value.Len(), value.Len()))
		for i := range value.Len() {
			copied.Index(i).Set(withLists(value.Index(i)))
		}
	case value.IsZero():
	case kind == reflect.Interface:
		copied.Set(withLists(value.Elem()))
	case kind == reflect.Pointer:
		copied.Set(withLists(value.Elem()).Addr())
	case kind == reflect.Map:
		copied.Set(reflect.MakeMap(t))
		for key, entry := range value.Seq2() {
			copied.SetMapIndex(key, withLists(entry))
		}
	}
	return copied
}

func fillFields(value reflect.Value) {
	for i := range value.NumField() {
		field := value.Type().Field(i)
		switch {
		case field.Tag.Get("json") == "-":
		case field.Anonymous && field.Type.Kind() == reflect.Struct:
			fillFields(value.Field(i))
		case field.IsExported():
			value.Field(i).Set(withLists(value.Field(i)))
		}
	}
}
