package impl

import (
	"encoding"
	"fmt"
)

// ScanEnum sets an enum to the value of a database's column, if that is one of its values.
func ScanEnum(enum encoding.TextUnmarshaler, src any) error {
	switch src := src.(type) {
	case []byte:
		return enum.UnmarshalText(src)
	case string, int64, float64:
		return enum.UnmarshalText(fmt.Append(nil, src))
	case nil:
		return fmt.Errorf("cannot scan NULL into %T; use a pointer or a Nullable", enum)
	default:
		return fmt.Errorf("cannot scan %T into %T", src, enum)
	}
}
