package remedy

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

// RemoveFirstFinalizer fails if the list has changed.
func (c CLI) RemoveFirstFinalizer(object *model.Meta) string {
	return c.removeAt(object.Ref, "/metadata/finalizers/0", "", object.Finalizers[0])
}

// RemoveHook removes a hook of a Machine that is the first of its stage.
func (c CLI) RemoveHook(m *model.Machine, hook model.Hook) string {
	if hook.Annotation != "" {
		return c.On("annotate", m.Ref, hook.Annotation+"-")
	}
	stage := "preTerminate"
	if hook.PreDrain {
		stage = "preDrain"
	}
	return c.removeAt(m.Ref, "/spec/lifecycleHooks/"+stage+"/0", "/name", hook.Name)
}

func (c CLI) removeAt(ref model.Ref, path, field, expected string) string {
	return c.On("patch", ref, "--type=json", "-p",
		fmt.Sprintf(`[{"op":"test","path":%q,"value":%s},{"op":"remove","path":%q}]`, path+field, jsonString(expected), path))
}

// nested is the JSON merge patch that sets one string.
func nested(value string, path ...string) string {
	return `{"` + strings.Join(path, `":{"`) + `":` + jsonString(value) + strings.Repeat("}", len(path))
}

func jsonString(value string) string {
	encoded, _ := json.Marshal(value) // a string always encodes
	return string(encoded)
}
