//! A number that depends on the arguments of a call, such as `8 + 8 * %count`.

use crate::ir::{Function, LocalName, Module};

/// A sum of products, each of a number and of the arguments at some positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount(Vec<(i64, Vec<usize>)>);

impl Amount {
    pub fn number(value: i64) -> Amount {
        Amount(vec![(value, Vec::new())])
    }

    pub fn product(arguments: impl IntoIterator<Item = usize>) -> Amount {
        Amount(vec![(1, arguments.into_iter().collect())])
    }

    /// `%name` is a parameter of `function`, and `%0` is its first. Fails with a clause.
    pub fn parse(text: &str, module: &Module, function: &Function) -> Result<Amount, String> {
        let term = |term: &str| {
            term.split('*').map(str::trim).try_fold(
                (1i64, Vec::new()),
                |(number, mut positions), factor| {
                    let Some(name) = factor.strip_prefix('%') else {
                        let product = factor.parse().ok().and_then(|it| number.checked_mul(it));
                        let expected =
                            || format!("`{factor}` is neither a number nor a `%parameter`");
                        return Ok((product.ok_or_else(expected)?, positions));
                    };
                    let params = &function.body.params;
                    let is_named =
                        |it: LocalName| it.symbol().is_some_and(|it| &module.symbols[it] == name);
                    let named = params.values().position(|param| is_named(param.name));
                    let position = named.or(name.parse().ok()).filter(|&at| {
                        let ty = (at < params.len())
                            .then(|| module.type_of(&function.body, function.body.local_at(at)));
                        ty.is_some_and(|ty| module.types.int_width(ty).is_some())
                    });
                    positions.push(
                        position.ok_or_else(|| format!("`{factor}` is no integer parameter"))?,
                    );
                    Ok((number, positions))
                },
            )
        };
        text.split('+').map(term).collect::<Result<_, _>>().map(Amount)
    }

    /// `None` if an argument that it needs is not known, or the result is too large.
    pub fn value(&self, argument: &dyn Fn(usize) -> Option<i64>) -> Option<i64> {
        self.0.iter().try_fold(0i64, |sum, (number, positions)| {
            let product =
                positions.iter().try_fold(*number, |all, &at| all.checked_mul(argument(at)?));
            sum.checked_add(product?)
        })
    }
}
