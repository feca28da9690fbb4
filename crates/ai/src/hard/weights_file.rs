//! The file that holds a [`Network`].

use std::collections::HashMap;

use dizhu_net::{BLOCK, Matrix, Net, values_from_bytes, values_to_bytes};
use dizhu_rules::printable;
use dizhu_rules::variant::{Dealing, Setup, Variant};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::nets::{MAX_WIDTH, is_valid_width};
use super::{ByPart, Generation, Network, Part, WeightsError};

/// The one key of the file's metadata. With one key, the same weights always give the same bytes.
const KEY: &str = "dizhu";
const ARCHITECTURE: &str = "sparse-relu-3";

/// A matrix of fewer weights than this takes little room, and each of them counts for more.
const LARGE_MATRIX: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precision {
    /// Each matrix is in bfloat16.
    Full,
    /// A large one is a step for each row, and whole numbers of steps for each row that has any.
    Compact,
}

#[derive(Serialize, Deserialize)]
struct Description<Rules> {
    version: u32,
    architecture: String,
    features: String,
    /// The widths of the hidden layers of each part.
    hidden: [[usize; 3]; Part::ALL.len()],
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Variant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealing: Option<Dealing>,
    rules: Rules,
    games: u64,
    /// Of every tensor's bytes, in the order of the parts and their layers.
    crc32: u32,
}

/// Version 1 has every switch, and version 2 the text form.
#[derive(Serialize)]
#[serde(untagged)]
enum WrittenRules {
    Switches(dizhu_rules::Rules),
    Text(String),
}

struct Tensor {
    name: String,
    dtype: Dtype,
    shape: Vec<usize>,
    data: Vec<u8>,
}

pub(super) fn encode(network: &Network, precision: Precision) -> Vec<u8> {
    let Network { nets, setup, games, .. } = network;
    let generation =
        if precision == Precision::Full { network.generation } else { Generation::Second };
    let mut tensors = Vec::new();
    for part in Part::ALL {
        let shape = generation.shape(part, nets[part].shape().hidden);
        for (layer, ((rows, columns), matrix)) in
            shape.layers().zip(nets[part].layers()).enumerate()
        {
            let name = tensor_name(part, layer);
            let values =
                rows_of(
                    matrix,
                    rows,
                    |row| if layer == 0 { generation.row_now(part, row) } else { row },
                );
            if precision == Precision::Compact && values.len() >= LARGE_MATRIX {
                tensors.extend(compact(name, &values, columns));
            } else {
                let data = values_to_bytes(&values);
                tensors.push(Tensor { name, dtype: Dtype::BF16, shape: vec![rows, columns], data });
            }
        }
    }
    let mut crc = crc32fast::Hasher::new();
    tensors.iter().for_each(|tensor| crc.update(&tensor.data));
    let is_first = generation == Generation::First;
    let description = Description {
        version: generation.version(),
        architecture: ARCHITECTURE.into(),
        features: generation.name().into(),
        hidden: Part::ALL.map(|part| nets[part].shape().hidden),
        variant: Some(setup.variant()).filter(|_| !is_first),
        dealing: Some(setup.dealing()).filter(|_| !is_first),
        rules: if is_first {
            WrittenRules::Switches(*setup.rules())
        } else {
            WrittenRules::Text(setup.rules_text())
        },
        games: *games,
        crc32: crc.finalize(),
    };
    let text = serde_json::to_string(&description).expect("a description is plain data");
    let views = tensors.iter().map(|Tensor { name, dtype, shape, data }| {
        (name, TensorView::new(*dtype, shape.clone(), data).expect("the data has this shape"))
    });
    safetensors::serialize(views, Some(HashMap::from([(KEY.into(), text)])))
        .expect("the header is small")
}

fn rows_of(matrix: &Matrix, rows: usize, source: impl Fn(usize) -> usize) -> Vec<f32> {
    let values: Vec<f32> = matrix.values().collect();
    let row = |row| &values[source(row) * matrix.columns()..][..matrix.columns()];
    (0..rows).flat_map(row).copied().collect()
}

fn compact(name: String, values: &[f32], columns: usize) -> [Tensor; 2] {
    let (mut steps, mut data) = (Vec::new(), Vec::new());
    for row in values.chunks_exact(columns) {
        let step = row.iter().fold(0.0, |most, value| value.abs().max(most)) / f32::from(i8::MAX);
        steps.extend(step.to_le_bytes());
        if step > 0.0 {
            data.extend(row.iter().map(|value| (value / step).round() as i8 as u8));
        }
    }
    let rows = values.len() / columns;
    [
        Tensor { name: steps_name(&name), dtype: Dtype::F32, shape: vec![rows], data: steps },
        Tensor { name, dtype: Dtype::I8, shape: vec![data.len() / columns, columns], data },
    ]
}

pub(super) fn decode(bytes: &[u8]) -> Result<Network, WeightsError> {
    let unreadable = |error| WeightsError::NotSafetensors(printable(&format!("{error}")));
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let text = header.metadata().as_ref().and_then(|metadata| metadata.get(KEY));
    let (generation, description) = describe(text.ok_or(WeightsError::NotWeights)?)?;
    let setup = Setup::new(
        description.variant.unwrap_or_default(),
        description.dealing.unwrap_or_default(),
    );
    let setup = setup.with_rules_json(&description.rules).map_err(damaged)?;

    let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?;
    let mut source = Source { tensors, crc: crc32fast::Hasher::new(), values: 0 };
    let mut nets = Vec::new();
    for (part, hidden) in Part::ALL.into_iter().zip(description.hidden) {
        let layers = generation.shape(part, hidden).layers().enumerate();
        let layers = layers.map(|(layer, size)| source.matrix(&tensor_name(part, layer), size));
        let layers = generation.upgrade(part, layers.collect::<Result<_, _>>()?);
        let is_finite = layers.iter().flatten().fold(true, |all, value| all & value.is_finite());
        let mut net = Net::zeroed(part.shape(hidden));
        net.layers_mut().iter_mut().zip(&layers).for_each(|(matrix, values)| matrix.fill(values));
        nets.push(is_finite.then_some(net));
    }
    if source.crc.finalize() != description.crc32 {
        return Err(damaged("the checksum does not match"));
    }
    let nets = nets.into_iter().collect::<Option<Vec<_>>>().and_then(|nets| nets.try_into().ok());
    let nets = ByPart(nets.ok_or_else(|| damaged("a weight is not a finite number"))?);
    Ok(Network { nets, generation, setup, games: description.games })
}

fn describe(text: &str) -> Result<(Generation, Description<Value>), WeightsError> {
    // A newer file may have other fields, so look at what names it before reading the rest.
    let json: Value = serde_json::from_str(text).map_err(damaged)?;
    let generation = Generation::ALL.into_iter().find(|known| json["version"] == known.version());
    let generation = generation.unwrap_or(Generation::Second);
    let names: [(_, Value); 3] = [
        ("version", generation.version().into()),
        ("architecture", ARCHITECTURE.into()),
        ("features", generation.name().into()),
    ];
    for (what, known) in names {
        if let Some(found) = json.get(what).filter(|found| **found != known) {
            let found = printable(&found.to_string()).chars().take(40).collect();
            let known =
                if what == "version" { format!("up to {known}") } else { known.to_string() };
            return Err(WeightsError::Unsupported { what, found, known });
        }
    }
    let description: Description<Value> = serde_json::from_value(json).map_err(damaged)?;
    if !description.hidden.as_flattened().iter().copied().all(is_valid_width) {
        return Err(damaged(format!(
            "a layer's width must be a multiple of {BLOCK}, up to {MAX_WIDTH}"
        )));
    }
    Ok((generation, description))
}

/// A file's tensors, with the checksum of those that have been read.
struct Source<'a> {
    tensors: SafeTensors<'a>,
    crc: crc32fast::Hasher,
    /// How many weights have been read. A compact file can stand for far more than it holds.
    values: usize,
}

impl<'a> Source<'a> {
    fn matrix(
        &mut self,
        name: &str,
        (rows, columns): (usize, usize),
    ) -> Result<Vec<f32>, WeightsError> {
        self.values += rows * columns;
        if self.values > Network::MAX_BYTES / 2 {
            return Err(WeightsError::TooLarge);
        }
        let Ok(steps) = self.tensor(&steps_name(name), Dtype::F32, &[rows]) else {
            return Ok(values_from_bytes(self.tensor(name, Dtype::BF16, &[rows, columns])?));
        };
        let steps = steps.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let stored = steps.clone().filter(|step| *step > 0.0).count();
        let data = self.tensor(name, Dtype::I8, &[stored, columns])?;
        let mut values = vec![0.0; rows * columns];
        let rows = values.chunks_exact_mut(columns).zip(steps).filter(|(_, step)| *step > 0.0);
        for ((row, step), bytes) in rows.zip(data.chunks_exact(columns)) {
            row.iter_mut()
                .zip(bytes)
                .for_each(|(value, byte)| *value = f32::from(*byte as i8) * step);
        }
        Ok(values)
    }

    fn tensor(
        &mut self,
        name: &str,
        dtype: Dtype,
        shape: &[usize],
    ) -> Result<&'a [u8], WeightsError> {
        let fits = |tensor: &TensorView| tensor.dtype() == dtype && tensor.shape() == shape;
        let Some(tensor) = self.tensors.tensor(name).ok().filter(fits) else {
            let shape: Vec<_> = shape.iter().map(usize::to_string).collect();
            return Err(damaged(format!("{name} is not {} in {dtype}", shape.join(" x "))));
        };
        self.crc.update(tensor.data());
        Ok(tensor.data())
    }
}

fn damaged(cause: impl ToString) -> WeightsError {
    WeightsError::Damaged(printable(&cause.to_string()))
}

fn tensor_name(part: Part, layer: usize) -> String {
    match layer {
        0 => format!("{}.input", part.name()),
        _ => format!("{}.head{}.layer{}", part.name(), (layer - 1) / 3, (layer - 1) % 3 + 1),
    }
}

fn steps_name(matrix: &str) -> String {
    format!("{matrix}.steps")
}
