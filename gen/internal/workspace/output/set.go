package output

import "slices"

// Set is the files of one run, and the folders that it may tidy. Its Add methods only read the disk.
type Set struct {
	Files []File
	// Record is nil unless the run is that of a whole config file.
	Record *Record

	folders []Folder
	indexes []func() (File, error)
	spare   spareRuntime
}

// Add adds a file.
func (s *Set) Add(path string, content []byte) {
	s.Files = append(s.Files, File{Path: path, Content: content})
}

// Own notes that some schemas have their files in a folder. Any other file there from those schemas
// is left over, and will be removed.
func (s *Set) Own(dir, extension string, sources []Source) Folder {
	folder := Folder{Dir: dir, Extension: extension, Sources: sources, Record: s.Record}
	s.folders = append(s.folders, folder)
	return folder
}

// AddIndex adds a file that depends on what else is in its folder. Write calls current again, since
// another run may have added to the folder by then.
func (s *Set) AddIndex(current func() (File, error)) error {
	index, err := current()
	if err != nil {
		return err
	}
	s.Files = append(s.Files, index)
	s.indexes = append(s.indexes, current)
	return nil
}

// Changes returns what Write would change.
func (s *Set) Changes() ([]Change, error) {
	changes, err := Plan(s.Files, s.folders)
	if err != nil {
		return nil, err
	}
	plan, err := s.withRetired(changes)
	if err != nil || len(s.spare.onDisk) == 0 {
		return plan, err
	}
	// The plan tells which importers of the runtime go away. The record must then know which of its files do.
	tidied, err := s.spare.changes(s.searchStart(), s.Files, plan)
	if err != nil {
		return nil, err
	}
	return s.withRetired(append(changes, tidied...))
}

func (s *Set) withRetired(changes []Change) ([]Change, error) {
	if s.Record == nil {
		return changes, nil
	}
	return s.Record.Retire(slices.Clip(changes), s.Files)
}

// Write brings the disk up to date.
func (s *Set) Write() error {
	changes, err := s.Changes()
	if err != nil {
		return err
	}
	Sweep(s.knownPaths())
	if err := Apply(changes); err != nil {
		return err
	}
	for _, index := range s.indexes {
		if err := Settle(index); err != nil {
			return err
		}
	}
	return nil
}

// knownPaths returns the paths that this run or an earlier one has written to.
func (s *Set) knownPaths() []string {
	var known []string
	for _, f := range s.Files {
		known = append(known, f.Path)
	}
	if s.Record != nil {
		known = slices.Concat(known, s.Record.Files, []string{s.Record.Path})
	}
	return known
}
