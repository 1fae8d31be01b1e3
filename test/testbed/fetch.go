package testbed

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
)

// Fetch returns the answer to an HTTP request. Any status but 200 is an error.
func Fetch(ctx context.Context, method, url string, body []byte) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close() //nolint:errcheck // It is only read.
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answers %s: %s", url, response.Status, answer)
	}
	return string(answer), err
}
