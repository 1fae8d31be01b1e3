package oneshot

import (
	"context"
	"runtime"
	"time"

	"github.com/machine-doctor/machine-doctor/internal/engine"
	"github.com/machine-doctor/machine-doctor/internal/evidence/saved"
	"github.com/machine-doctor/machine-doctor/internal/export"
)

// Files diagnoses saved files.
func Files(ctx context.Context, paths []string, read export.Options, options Options) (result Result, err error) {
	if _, err := chosenPolicy(options); err != nil {
		return result, err
	}
	files := saved.New()
	if result.Export, err = export.Read(ctx, paths, read, files.Sink()); err != nil {
		return result, err
	}
	files.Finish(result.Export)
	switch {
	case !options.Now.IsZero():
		result.Now, result.NowFrom = options.Now, "the time given"
	case !result.Export.CapturedAt.IsZero():
		result.Now, result.NowFrom = result.Export.CapturedAt, result.Export.CapturedFrom
	default:
		if result.Now, result.NowFrom = files.Latest(), "the latest time in the saved files"; result.Now.IsZero() {
			result.Now, result.NowFrom = time.Now(), "the present"
		}
	}
	return result, run(ctx, engine.New(files), files, options, runtime.GOMAXPROCS(0), &result.Report)
}
