//! The OpenAPI document. The engine says which ops, fields and names there are, and the files in
//! `openapi/` say what they mean.

use dizhu_ai::{Goal, Level};
use dizhu_rules::{Auction, Kind, Notation, Rank, Role, Rules};
use serde_json::{Map, Value, json};

use crate::Config;
use crate::batch::MOST_QUERIES;
use crate::service::PREFIX;

/// All but the ops and the schemas.
const FRAME: &str = include_str!("../openapi/frame.json");
const SCHEMAS: &str = include_str!("../openapi/schemas.json");
/// A schema for each field of a query, by its name.
const FIELDS: &str = include_str!("../openapi/fields.json");
/// For each op: `tag`, `summary`, `description`, `required`, `example`, the schema of its `answer`,
/// and any `fields` that mean something else than usual.
const OPS: &str = include_str!("../openapi/ops.json");

pub(crate) fn document(config: &Config) -> Value {
    let read = |text| serde_json::from_str::<Value>(text).expect("the tests read these files");
    let (mut document, fields, ops) = (read(FRAME), read(FIELDS), read(OPS));
    document["info"]["version"] = json!(env!("CARGO_PKG_VERSION"));
    if !config.keys.is_empty() {
        document["security"] = json!([{"bearer": []}, {"header": []}]);
    }
    let mut schemas = read(SCHEMAS);
    for (schema, names) in enums() {
        schemas[schema]["enum"] = names;
    }
    schemas["Batch"]["maxItems"] = json!(MOST_QUERIES);
    for (place, (op, names)) in dizhu_engine::ops().enumerate() {
        let (about, title) = (&ops[op], op[..1].to_uppercase() + &op[1..]);
        schemas[format!("{title}Query")] = query(op, &names, about, &fields);
        schemas[format!("{title}Answer")] = answer(about);
        let operation = placed(operation(op, &title, about), place);
        document["paths"][format!("{PREFIX}{op}")] = json!({ "post": operation });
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

fn enums() -> [(&'static str, Value); 8] {
    [
        ("Auction", json!(Auction::ALL)),
        ("Bot", Level::ALL.iter().map(|level| level.name()).collect()),
        ("Goal", Goal::ALL.iter().map(|goal| goal.name()).collect()),
        ("Kind", Kind::ALL.iter().map(|kind| kind.name()).chain(["pass"]).collect()),
        ("Notation", json!(Notation::ALL)),
        ("Preset", Rules::presets().map(|(name, _)| name).collect()),
        ("Rank", json!(Rank::all().collect::<Vec<_>>())),
        ("Role", json!(Role::ALL)),
    ]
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

fn query(op: &str, names: &[&str], about: &Value, fields: &Value) -> Value {
    let required = about["required"].as_array().cloned().unwrap_or_default();
    let property = |(place, &name): (usize, &&str)| {
        let schema = about["fields"].get(name).unwrap_or(&fields[name]);
        let schema = match name {
            "op" => json!({"enum": [op], "type": "string", "description": schema["description"]}),
            _ if name == "id" || required.contains(&json!(name)) => schema.clone(),
            _ => or_null(schema),
        };
        (name.to_owned(), placed(schema, place))
    };
    let properties: Map<_, _> = names.iter().enumerate().map(property).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// The engine takes null for a field that is left out.
fn or_null(schema: &Value) -> Value {
    let mut schema = schema.as_object().cloned().unwrap_or_default();
    let description = schema.remove("description");
    json!({"description": description, "anyOf": [schema, {"type": "null"}]})
}

fn answer(about: &Value) -> Value {
    let mut schema = about["answer"].clone();
    schema["type"] = json!("object");
    schema["properties"]["id"] = json!({"description": "The query's `id`, if it had one."});
    schema
}
