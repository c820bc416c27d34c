package script

import (
	"fmt"
	"regexp"
	"time"
)

var (
	directive = regexp.MustCompile(`%.`)
	layouts   = map[byte]string{
		'Y': "2006", 'y': "06", 'm': "01", 'd': "02", 'e': "_2", 'j': "002", 'b': "Jan", 'B': "January", 'a': "Mon", 'A': "Monday",
		'H': "15", 'I': "03", 'M': "04", 'S': "05", 'p': "PM", 'F': "2006-01-02", 'T': "15:04:05", 'R': "15:04", '%': "%",
	}
)

// FormatTime follows the common directives of C's strftime, and leaves the others as they are.
func FormatTime(format string, moment time.Time) string {
	return directive.ReplaceAllStringFunc(format, func(match string) string {
		if layout, ok := layouts[match[1]]; ok {
			return moment.Format(layout)
		}
		return match
	})
}

// FormatDuration gives M:SS, or H:MM:SS.
func FormatDuration(d time.Duration) string {
	seconds := int(max(d, 0) / time.Second)
	if d >= time.Hour {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
