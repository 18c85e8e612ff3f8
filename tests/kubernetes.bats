# Kubernetes' schemas and its reading of YAML.
# shellcheck disable=SC2016
load helpers

definition() {
	cat <<-'EOF'
		{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {
		  group: shop.test, names: {kind: Queue}, versions: [
		  {name: v0, served: false, schema: {openAPIV3Schema: {}}},
		  {name: v1, schema: {openAPIV3Schema: {type: object, required: [size], properties: {
		    metadata: {type: object, properties: {name: {maxLength: 5}}},
		    size: {type: integer, default: 1, minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false},
		    image: {type: string, pattern: '^(?i)[[:alnum:]:]+$'},
		    order: {type: string, enum: [fifo], nullable: true},
		    limit: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]},
		    wait: {type: string, format: duration},
		    one: {type: object, properties: {a: {}, b: {}}, oneOf: [{properties: {a: {enum: [1]}}}]},
		    empty: {type: object},
		    extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {in: {type: object}}},
		    pod: {type: object, x-kubernetes-embedded-resource: true}}}}}]}}
	EOF
}

built_in() {
	put k8s/_definitions.json '{"definitions": {
		"io.k8s.apimachinery.pkg.api.resource.Quantity": {"type": "string"},
		"Raw": {"type": "object"},
		"Meta": {"type": "object", "properties": {"name": {"type": "string"}, "creationTimestamp": {"type": "string"}}},
		"Job": {"type": "object", "required": ["cpu"], "x-kubernetes-group-version-kind": [{"group": "", "kind": "Job", "version": "v1"}],
			"properties": {"metadata": {"$ref": "#/definitions/Meta"}, "raw": {"$ref": "#/definitions/Raw"},
			"port": {"type": "string", "format": "int-or-string"},
			"cpu": {"$ref": "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity"}}}}}'
	put k8s/task-batch-v1.json '{"$schema": "http://json-schema.org/schema#", "properties": {"metadata": {"$ref": "_definitions.json#/definitions/Meta"}},
		"x-kubernetes-group-version-kind": [{"group": "batch", "kind": "Task", "version": "v1"}]}'
}

# blames MANIFEST PATHS: the places of the problems, one a line.
blames() {
	put f.yaml "$1\n"
	check 'confcheck --auto --schema-dir k8s f.yaml 2>../said' $((${#2} > 0))
	check 'sed -n "s/^confcheck: f.yaml:[0-9]*: \([^:]*\):.*/\1/p" ../said' 0 "$2"
}

@test "a custom resource is held to its definition, and unknown fields are problems" {
	mkdir k8s
	definition >k8s/all.yaml
	queue='apiVersion: shop.test/v1, kind: Queue'
	blames "{$queue, metadata: {name: a, labels: {}}, image: 10:30, order: null, limit: 5, wait: 5m, one: {a: 1, b: 2}, extra: {any: 1}, pod: {kind: P}}" ''
	blames "{$queue, size: 9, image: 1234e567, limit: 10%%}" ''
	blames "{$queue, metadata: {name: too-long}, size: 0, image: 12e34, limit: 1.5, sise: 1}" '/metadata/name\n/size\n/image\n/limit\n/sise\n'
	blames "{$queue, image: on, wait: null, empty: {a: 1}, extra: {in: {a: 1}}, pod: {x: 1}}" '/image\n/wait\n/empty/a\n/extra/in/a\n/pod/x\n'
}

@test "a definition may come later in the input, even in a pipe" {
	{ printf 'apiVersion: shop.test/v1\nkind: Queue\nsize: 10\n---\n# empty\n---\n' && definition; } >all.yaml
	check 'confcheck --auto <all.yaml' 1 '' 'confcheck: -:3: /size: 10 is out of range: it must be at most 9\nconfcheck: 0 valid, 1 invalid, 0 without a schema\n'
}

@test "built-in kinds take quantities, nulls and raw objects, also in a List" {
	built_in
	blames '{apiVersion: v1, kind: Job, metadata: {creationTimestamp: null}, cpu: 0.5, port: 80, raw: {a: 1}}' ''
	blames '{apiVersion: v1, kind: Job, metadata: {nam: a}, cpu: null}' '/cpu\n/metadata/nam\n'
	blames '{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Job, cpu: 1}, {apiVersion: batch/v1, kind: Task, metadata: {nam: a}}]}' '/items/1/metadata/nam\n'
}

@test "a kind without a schema is trouble only if its group is known" {
	built_in
	put f.yaml 'apiVersion: other.test/v1\nkind: Task\n'
	check 'confcheck --auto --schema-dir k8s f.yaml' 0 '' 'confcheck: 0 valid, 0 invalid, 1 without a schema\n'
	put f.yaml 'apiVersion: batch/v1beta1\nkind: Task\n'
	check 'confcheck --auto --schema-dir k8s f.yaml' 2 '' 'confcheck: f.yaml:2: cannot find a schema for the kind Task in batch/v1beta1, though others of its group have one (--allow-missing lets this pass)\nconfcheck: 0 valid, 0 invalid, 1 without a schema\n'
}

@test "a kustomization's patches and a chart's templates need not be manifests" {
	built_in
	put t/kustomization.yaml 'patches: [{path: p/a.yaml}]\npatchesStrategicMerge: [./b.yaml]\nresources: [c.yaml]\n'
	for name in p/a b c; do put "t/$name.yaml" 'apiVersion: v1\nkind: Job\n'; done
	put t/chart/Chart.yaml 'name: a\n'
	put t/chart/templates/job.yaml '{{- if x }}\n'
	check 'confcheck --auto --schema-dir k8s t' 1 '' 'confcheck: t/c.yaml:1: /cpu: required, but missing\nconfcheck: 0 valid, 1 invalid, 4 without a schema\n'
}

@test "a chart's values are read as Helm reads them, unless --yaml is given" {
	put values.schema.json '{"additionalProperties": {"type": "string"}}'
	put values.yaml 'a: 10:30\nb: n\n'
	check 'confcheck --auto values.yaml 2>&1 | cut -d: -f2-4' 0 ' values.yaml:2: /b\n 0 valid, 1 invalid, 0 without a schema\n'
	check 'confcheck --auto --yaml 1.2 values.yaml' 0 '' 'confcheck: 1 valid, 0 invalid, 0 without a schema\n'
}

@test "--yaml kubernetes has the booleans of 1.1, and the numbers of both versions but base 60" {
	put f.yaml '[12e34, 12e345, 098, 0644, 0o17, 0b11, 1_000, 10:30, 1:30.5, y, Off, 2027-01-02, -.inf]\n'
	check 'tsv2yaml --yaml kubernetes f.yaml | yaml2tsv | cut -f5 | xargs' 0 'float str int int int int int str str bool bool str float\n'
	check 'echo "[098, 0644, 0o17, 1e3]" | yaml2tsv | tsv2yaml --json --yaml kubernetes' 0 '[98,420,15,1e3]\n'
}

@test "a part of a definition may be the schema operand" {
	definition >crd.yaml
	put f.yaml 'order: null\nimage: A1\nsise: 1\n'
	check 'confcheck -q crd.yaml#/spec/versions/1/schema/openAPIV3Schema f.yaml' 1 '' "confcheck: f.yaml:3: /sise: unknown key; the nearest is 'size'\n"
}

@test "a custom resource's metadata has the usual fields, and labels are strings" {
	mkdir k8s
	definition >k8s/all.yaml
	queue='apiVersion: shop.test/v1, kind: Queue'
	blames "{$queue, metadata: {namespace: n1, creationTimestamp: null, annotations: null, labels: {a: b, c: null}, finalizers: [f], ownerReferences: [{uid: u}]}}" ''
	blames "{$queue, metadata: {lables: {}, labels: {tier: 2}, annotations: {scrape: true}, name: 7}}" '/metadata/lables\n/metadata/labels/tier\n/metadata/annotations/scrape\n/metadata/name\n'
}

@test "a manifest needs both its kind and its apiVersion, if the other is known" {
	built_in
	blames '{apiVersion: batch/v1, Kind: Task, metadata: {name: a}}' '/kind\n'
	blames '{apiVersion: v1, kind: Job, cpu: 1}\n---\n{apiversion: v1, kind: Job, metadata: {name: a}}' '/apiVersion\n'
	blames '{apiVersion: other.test/v1, metadata: {name: a}}' ''
	blames '{kind: pipeline, metadata: {name: a}}' ''
	blames '{apiVersion: v1, name: chart}' ''
}

@test "a whole definition is refused as a schema, since everything would pass it" {
	definition >crd.yaml
	put f.yaml '# yaml-language-server: $schema=crd.yaml\nsise: 1\n'
	said='confcheck: crd.yaml: this defines kinds of Kubernetes, and is not itself a schema; give it to --auto along with the manifests, or name a part of it after a #'
	check 'confcheck -q crd.yaml f.yaml' 2 '' "$said\n"
	check 'confcheck -q --schema crd.yaml f.yaml' 2 '' "$said\n"
	check 'confcheck --auto f.yaml' 2 '' "$said (while checking f.yaml)\nconfcheck: 0 valid, 0 invalid, 0 without a schema, 1 not checked\n"
	check 'confcheck -q f.yaml crd.yaml' 2 '' "confcheck: f.yaml:2: unknown key 'sise' in a spec; give the spec or schema first, or use --auto\n"
}
