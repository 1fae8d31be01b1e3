package live

import (
	"context"
	"encoding/json"
	"fmt"
	"path"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
)

const pageSize = 1000

// pages reads one page after another, and returns the revision of the list.
func pages(options metav1.ListOptions, read func(metav1.ListOptions) (metav1.ListInterface, error)) (revision string, err error) {
	for options.Limit = pageSize; ; {
		page, err := read(options)
		if err != nil {
			return "", err
		}
		if options.ResourceVersion, options.Continue = "", page.GetContinue(); options.Continue == "" {
			return page.GetResourceVersion(), nil
		}
	}
}

// list visits the objects of a built-in kind that matter.
func list(ctx context.Context, reader client.Reader, r resource, namespace string, filter client.ListOption, visit func(model.Object)) error {
	_, err := pages(metav1.ListOptions{}, builtInPage(ctx, reader, r, namespace, filter, visit))
	return err
}

func builtInPage(ctx context.Context, reader client.Reader, r resource, namespace string, filter client.ListOption, visit func(model.Object)) func(metav1.ListOptions) (metav1.ListInterface, error) {
	return func(raw metav1.ListOptions) (metav1.ListInterface, error) {
		page, options := adapt.NewList(r.GroupVersionKind), r.listOptions(namespace, raw)
		if filter != nil {
			filter.ApplyToList(options)
		}
		if err := reader.List(ctx, page, options); err != nil {
			return nil, err
		}
		return page, meta.EachListItem(page, func(item runtime.Object) error {
			object, err := adapt.Object(r.GroupVersionKind, item)
			if err != nil {
				return fmt.Errorf("reading %s: %w", r, err)
			}
			if matters(object) {
				visit(object)
			}
			return nil
		})
	}
}

// list visits the feed's objects without ever holding all their originals, and returns the revision of the list.
// A revision asks for the API server's cache, which may answer in one piece however small the page.
func (f *feed) list(ctx context.Context, revision string, visit func(model.Object)) (string, error) {
	if f.resource != nodes && f.resource != events && f.resource != csrs {
		return pages(metav1.ListOptions{ResourceVersion: revision}, func(options metav1.ListOptions) (metav1.ListInterface, error) {
			return f.customPage(ctx, options, visit)
		})
	}
	reader, err := newClient(f.cluster.config, f.cluster.http, f.resource)
	if err != nil {
		return "", err
	}
	return pages(metav1.ListOptions{}, builtInPage(ctx, reader, f.resource, f.namespace, nil, visit))
}

// customPage decodes custom resources one by one as they arrive. client-go would hold them all, and parse them twice.
func (f *feed) customPage(ctx context.Context, options metav1.ListOptions, visit func(model.Object)) (metav1.ListInterface, error) {
	where := path.Join("/apis", f.Group, f.Version)
	if f.namespace != "" {
		where = path.Join(where, "namespaces", f.namespace)
	}
	if options.ResourceVersion != "" && options.ResourceVersion != "0" {
		options.Limit = 0 // with a limit, it would mean exactly that revision
	}
	stream, err := f.cluster.core.RESTClient().Get().AbsPath(where, f.plural).SetHeader("Accept", runtime.ContentTypeJSON).
		VersionedParams(&options, metav1.ParameterCodec).Stream(ctx)
	if err != nil {
		return nil, err
	}
	defer stream.Close() //nolint:errcheck // It was only read.

	var page metav1.ListMeta
	decoder := json.NewDecoder(stream)
	err = each(decoder, func() error {
		switch key, err := decoder.Token(); {
		case err != nil:
			return err
		case key == "metadata":
			return decoder.Decode(&page)
		case key != "items":
			return decoder.Decode(new(json.RawMessage))
		}
		return each(decoder, func() error {
			object, err := adapt.Next(f.GroupVersionKind, decoder)
			if err == nil {
				visit(object)
			}
			return err
		})
	})
	return &page, err
}

// each calls read for every member of the next object or array.
func each(decoder *json.Decoder, read func() error) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	}
	for decoder.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
