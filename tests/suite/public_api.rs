//! The public Rust API is what `public-api.txt` lists, so a change to it shows in review.

use std::path::{Path, PathBuf};

use syn::visit_mut::VisitMut;
use syn::{Attribute, Field, ImplItem, Item, ItemUse, UseTree, Visibility};

use crate::support::expect_file;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_public_api_is_that_of_the_snapshot() {
    let listing = public_items("statepoint_playground", &Path::new(ROOT).join("src/lib.rs"));
    let snapshot = Path::new(ROOT).join("tests/suite/public-api.txt");
    expect_file(&snapshot, &listing).unwrap_or_else(|problem| panic!("{problem}"));
}

fn items_of(file: &Path) -> Vec<Item> {
    syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap().items
}

fn child(file: &Path, name: &syn::Ident) -> PathBuf {
    let base = file.with_file_name(name.to_string());
    if base.is_dir() { base.join("mod.rs") } else { base.with_extension("rs") }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn is_hidden(attribute: &Attribute) -> bool {
    attribute.path().is_ident("doc") && attribute.meta.require_list().is_ok()
}

fn public_items(path: &str, file: &Path) -> String {
    let (mut own, mut inner) = (Vec::new(), String::new());
    for item in items_of(file) {
        match item {
            Item::Mod(it) if is_public(&it.vis) && !it.attrs.iter().any(is_hidden) => {
                inner += &public_items(&format!("{path}::{}", it.ident), &child(file, &it.ident));
            }
            Item::Use(it) if is_public(&it.vis) => own.extend(exported(file, &it.tree, None)),
            other => own.extend(name_of(&other).is_some().then_some(other)),
        }
    }
    let mut listing = syn::File { shebang: None, attrs: Vec::new(), items: own };
    Signatures.visit_file_mut(&mut listing);
    format!("// {path}\n{}\n{inner}", prettyplease::unparse(&listing))
}

/// The definitions that a `pub use` leads to, or only that of `wanted`, each with its `impl`s.
fn exported(file: &Path, tree: &UseTree, wanted: Option<&syn::Ident>) -> Vec<Item> {
    let name = match tree {
        UseTree::Path(path) => return exported(&child(file, &path.ident), &path.tree, wanted),
        UseTree::Group(all) => {
            return all.items.iter().flat_map(|it| exported(file, it, wanted)).collect();
        }
        UseTree::Name(name) => &name.ident,
        _ => panic!("{} must list what it exports by name", file.display()),
    };
    let definitions = |item: Item| match &item {
        _ if wanted.is_some_and(|wanted| wanted != name) => Vec::new(),
        Item::Use(ItemUse { vis, tree, .. }) if is_public(vis) => exported(file, tree, Some(name)),
        _ => Vec::from_iter((name_of(&item) == Some(name)).then_some(item)),
    };
    items_of(file).into_iter().flat_map(definitions).collect()
}

/// Of a public item, or of the type of an `impl`.
fn name_of(item: &Item) -> Option<&syn::Ident> {
    let (visibility, name) = match item {
        Item::Const(it) => (&it.vis, &it.ident),
        Item::Enum(it) => (&it.vis, &it.ident),
        Item::Fn(it) => (&it.vis, &it.sig.ident),
        Item::Struct(it) => (&it.vis, &it.ident),
        Item::Trait(it) => (&it.vis, &it.ident),
        Item::Type(it) => (&it.vis, &it.ident),
        Item::Impl(it) => {
            let syn::Type::Path(ty) = &*it.self_ty else { return None };
            return ty.path.get_ident();
        }
        _ => return None,
    };
    is_public(visibility).then_some(name)
}

/// Drops what a user cannot rely on: comments, bodies, and private fields and methods.
struct Signatures;

impl VisitMut for Signatures {
    fn visit_attributes_mut(&mut self, all: &mut Vec<Attribute>) {
        all.retain(|it| !it.path().is_ident("doc") && !it.path().is_ident("cfg_attr"));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.clear();
    }

    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        let private = item.fields.iter_mut().filter(|field| !is_public(&field.vis));
        private.for_each(|Field { ty, .. }| *ty = syn::parse_quote!(_));
        syn::visit_mut::visit_item_struct_mut(self, item);
    }

    fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
        item.items.retain(|member| matches!(member, ImplItem::Fn(it) if is_public(&it.vis)));
        syn::visit_mut::visit_item_impl_mut(self, item);
    }
}
