package schemart

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// Scan implements [sql.Scanner], with NULL as null. It leaves n alone on failure.
//
// A Nullable cannot be a [driver.Valuer], since Value is its field. Pass [Nullable.Ptr] to a statement.
func (n *Nullable[T]) Scan(src any) error {
	var column sql.Null[T]
	if err := column.Scan(src); err != nil {
		return err
	}
	*n = Nullable[T]{Value: column.V, Present: true, Null: !column.Valid}
	return nil
}

// Column is a value that a database holds as JSON.
type Column interface {
	sql.Scanner
	driver.Valuer
}

// JSONColumn makes a variable a JSON column, which is validated on its way in and out. SQL's NULL stands for
// JSON's null, so a column that may be NULL needs a variable that is a pointer or a [Nullable].
//
//	db.Exec("INSERT INTO orders (body) VALUES (?)", schemart.JSONColumn(&order))
//	row.Scan(schemart.JSONColumn(&order))
func JSONColumn[T any](variable *T) Column { return jsonColumn[T]{variable} }

type jsonColumn[T any] struct{ variable *T }

// Scan leaves the variable alone on failure.
func (c jsonColumn[T]) Scan(src any) error {
	var text []byte
	switch src := src.(type) {
	case nil:
		text = []byte("null")
	case []byte:
		text = src
	case string:
		text = []byte(src)
	case bool, int64, float64: // SQLite keeps a JSON scalar so
		text = fmt.Append(nil, src)
	default:
		return fmt.Errorf("a JSON column must hold text; got %T", src)
	}
	var value T
	if err := json.Unmarshal(text, &value); err != nil {
		return err
	}
	// encoding/json does not show null to an enum that has only UnmarshalText.
	if enum, ok := any(&value).(interface{ IsValid() bool }); ok && !enum.IsValid() {
		return fmt.Errorf("the column holds no value of %T", value)
	}
	*c.variable = value
	return nil
}

// Value refuses what Scan would.
func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.variable)
	if err != nil {
		return nil, err
	}
	if err := JSONColumn(new(T)).Scan(text); err != nil {
		return nil, err
	}
	if string(text) == "null" {
		return nil, nil
	}
	return string(text), nil
}
