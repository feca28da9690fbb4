//! The OpenAPI document. The engine derives its schemas, and the files in `openapi/` introduce the
//! service and each op.

use serde_json::{Map, Value, json};

use crate::Config;
use crate::batch::MOST_QUERIES;
use crate::service::PREFIX;

/// All but the ops and the schemas.
const FRAME: &str = include_str!("../openapi/frame.json");
/// For each op: `tag`, `summary`, `description`, the `required` fields and an `example`.
const OPS: &str = include_str!("../openapi/ops.json");

pub(crate) fn document(config: &Config) -> Value {
    let read = |text| serde_json::from_str::<Value>(text).expect("the tests read these files");
    let mut document = read(FRAME);
    let introductions = read(OPS);
    document["info"]["version"] = json!(env!("CARGO_PKG_VERSION"));
    if !config.keys.is_empty() {
        document["security"] = json!([{"bearer": []}, {"header": []}]);
    }
    let derived = dizhu_engine::schema::schemas();
    let mut schemas = Value::Object(derived.types);
    schemas["Batch"] = json!({
        "type": "array",
        "items": {"description": "A query, with its `op`. Anything else gets a failure as its answer."},
        "maxItems": MOST_QUERIES,
    });
    for (place, op) in derived.ops.into_iter().enumerate() {
        let about = &introductions[op.name];
        let title = op.name[..1].to_uppercase() + &op.name[1..];
        schemas[format!("{title}Query")] = query(op.name, op.fields, about);
        schemas[format!("{title}Answer")] = with_id(op.answer);
        let operation = placed(operation(op.name, &title, about), place);
        document["paths"][format!("{PREFIX}{}", op.name)] = json!({ "post": operation });
    }
    document["components"]["schemas"] = schemas;

    // Each of the shared responses is named for its status.
    let failures = document["components"]["responses"].as_object().cloned().unwrap_or_default();
    let paths = document["paths"].as_object_mut().into_iter().flat_map(Map::values_mut);
    for operation in paths.map(|path| &mut path["post"]) {
        for status in failures.keys() {
            operation["responses"][status] = reference("responses", status);
        }
    }
    document
}

fn reference(section: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{section}/{name}")})
}

/// Members are written in alphabetical order, and the page shows them in the engine's.
fn placed(mut member: Value, place: usize) -> Value {
    member["x-order"] = json!(place);
    member
}

fn operation(op: &str, title: &str, about: &Value) -> Value {
    let schema = |part: &str| reference("schemas", &format!("{title}{part}"));
    json!({
        "operationId": op,
        "tags": [about["tag"]],
        "summary": about["summary"],
        "description": about["description"],
        "requestBody": {
            "required": true,
            "content": {"application/json": {"schema": schema("Query"), "example": about["example"]}},
        },
        "responses": {
            "200": {
                "description": "The answer.",
                "content": {"application/json": {"schema": schema("Answer")}},
            },
        },
    })
}

fn query(op: &str, fields: Vec<(&str, Value)>, about: &Value) -> Value {
    let required = about["required"].as_array().cloned().unwrap_or_default();
    let mut properties = Map::new();
    for (place, (name, mut schema)) in fields.into_iter().enumerate() {
        if name == "op" {
            schema["enum"] = json!([op]);
        } else if name != "id" && !required.contains(&json!(name)) {
            schema = or_null(&schema);
        }
        properties.insert(name.to_owned(), placed(schema, place));
    }
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// The engine takes null for a field that is left out.
fn or_null(schema: &Value) -> Value {
    let mut schema = schema.as_object().cloned().unwrap_or_default();
    let description = schema.remove("description");
    json!({"description": description, "anyOf": [schema, {"type": "null"}]})
}

fn with_id(mut answer: Value) -> Value {
    answer["properties"]["id"] = json!({"description": "The query's `id`, if it had one."});
    answer
}
