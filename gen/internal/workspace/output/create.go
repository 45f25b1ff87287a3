package output

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// Create writes a file that is the user's from then on, such as a config. If there is one already,
// it leaves that alone and returns ifExists, which may be nil.
func Create(path string, content []byte, ifExists error) error {
	switch err := create(path, content); {
	case errors.Is(err, fs.ErrExist):
		return ifExists
	case err != nil:
		return fileError(path, "cannot be written", err)
	}
	return nil
}

func create(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	err = cmp.Or(err, f.Close())
	if err != nil {
		_ = os.Remove(path) // the error that led here matters more
	}
	return err
}
