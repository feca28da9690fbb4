//! The file from which a run resumes: its state, and the weights in full with their momentum.

use std::collections::HashMap;

use dizhu_ai::internals::{ByPart, Generation, Part, is_valid_width};
use dizhu_net::Net;
use dizhu_rules::printable;
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::optimizer::Layer;
use crate::state::State;

const KEY: &str = "dizhu-checkpoint";
const VECTORS: [&str; 3] = ["weights", "momentum", "row_power"];

#[derive(Serialize, Deserialize)]
struct Description {
    version: u32,
    features: String,
    hidden: [[usize; 3]; Part::ALL.len()],
    crc32: u32,
    state: State,
}

fn name(part: Part, layer: usize, vector: &str) -> String {
    format!("{}.{layer}.{vector}", part.name())
}

pub(crate) fn encode(model: &Model, state: &State) -> Vec<u8> {
    let (mut vectors, mut crc) = (Vec::new(), crc32fast::Hasher::new());
    for part in Part::ALL {
        for (number, layer) in model.layers[part].iter().enumerate() {
            for (vector, values) in
                VECTORS.into_iter().zip([&layer.weights, &layer.momentum, &layer.row_power])
            {
                let data: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
                crc.update(&data);
                vectors.push((name(part, number, vector), values.len(), data));
            }
        }
    }
    let description = Description {
        version: Generation::Second.version(),
        features: Generation::Second.name().into(),
        hidden: Part::ALL.map(|part| model.nets[part].shape().hidden),
        crc32: crc.finalize(),
        state: state.clone(),
    };
    let text = serde_json::to_string(&description).expect("a description is plain data");
    let tensors = vectors.iter().map(|(name, len, data)| {
        (name, TensorView::new(Dtype::F32, vec![*len], data).expect("the data has this length"))
    });
    safetensors::serialize(tensors, Some(HashMap::from([(KEY.into(), text)])))
        .expect("the header is small")
}

/// The error says what is wrong with the file.
pub(crate) fn decode(bytes: &[u8]) -> Result<(Model, State), String> {
    fn damaged(cause: impl ToString) -> String {
        format!("it is damaged: {}", printable(&cause.to_string()))
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let text = header.metadata().as_ref().and_then(|metadata| metadata.get(KEY));
    let mut json: serde_json::Value =
        serde_json::from_str(text.ok_or("it is not a dizhu checkpoint")?).map_err(damaged)?;
    let is_its =
        |known: &Generation| json["version"] == known.version() && json["features"] == known.name();
    let generation = Generation::ALL.into_iter().find(is_its).ok_or("it is from a newer dizhu")?;
    if let Some(state) = json["state"].as_object_mut().filter(|_| generation == Generation::First) {
        let rules = state.remove("rules");
        state.insert("setup".into(), serde_json::json!({ "rules": rules }));
    }
    let description: Description = serde_json::from_value(json).map_err(damaged)?;
    if !description.hidden.as_flattened().iter().copied().all(is_valid_width) {
        return Err(damaged("a layer's width is out of range"));
    }

    let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let hidden = |part: Part| description.hidden[part as usize];
    let (mut layers, mut crc) = (ByPart::<Vec<Layer>>::default(), crc32fast::Hasher::new());
    for part in Part::ALL {
        let mut vectors: [Vec<Vec<f32>>; VECTORS.len()] = Default::default();
        for (number, (rows, columns)) in generation.shape(part, hidden(part)).layers().enumerate() {
            let mut read = |vector: usize, len: usize| {
                let name = name(part, number, VECTORS[vector]);
                let fits =
                    |tensor: &TensorView| tensor.dtype() == Dtype::F32 && tensor.shape() == [len];
                let tensor = tensors
                    .tensor(&name)
                    .ok()
                    .filter(fits)
                    .ok_or_else(|| damaged(format!("{name} is missing")))?;
                crc.update(tensor.data());
                Ok::<_, String>(
                    tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
                )
            };
            for (vector, len) in [rows * columns, rows * columns, rows].into_iter().enumerate() {
                vectors[vector].push(read(vector, len)?);
            }
        }
        let [weights, momenta, powers] = vectors.map(|layers| generation.upgrade(part, layers));
        let layer = |((weights, momentum), row_power)| Layer { weights, momentum, row_power };
        layers[part] = weights.into_iter().zip(momenta).zip(powers).map(layer).collect();
    }
    if crc.finalize() != description.crc32 {
        return Err(damaged("the checksum does not match"));
    }
    let nets = ByPart::from_fn(|part| Net::zeroed(part.shape(hidden(part))));
    Ok((Model::with_layers(nets, layers), description.state))
}
