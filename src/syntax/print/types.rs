//! Types.

use super::writer::Writer;
use crate::ir::{Type, TypeId};

impl Writer<'_> {
    pub fn ty(&mut self, ty: TypeId) -> &mut Self {
        match &self.module.types[ty] {
            Type::Void => self.push("void"),
            Type::Label => self.push("label"),
            Type::Metadata => self.push("metadata"),
            Type::Token => self.push("token"),
            Type::X86Amx => self.push("x86_amx"),
            Type::Int(32) => self.push("i32"),
            Type::Int(bits) => self.push("i").number(*bits),
            Type::Float(kind) => self.keyword(kind),
            Type::Ptr(0) => self.push("ptr"),
            Type::Ptr(1) => self.push("ptr addrspace(1)"),
            Type::Ptr(space) => self.push("ptr").address_space(*space),
            Type::Vector { len, scalable, element } => {
                self.push("<").push_if(*scalable, "vscale x ").number(*len);
                self.push(" x ").ty(*element).push(">")
            }
            Type::Array { len, element } => {
                self.push("[").number(*len).push(" x ").ty(*element).push("]")
            }
            Type::Struct { packed, fields } => self.braces(*packed, fields, Self::ty),
            Type::Named(name) => self.push("%").symbol(*name),
            Type::Function(signature) => {
                self.ty(signature.result).push(" (");
                self.commas(signature.params.iter().copied(), Self::ty);
                self.close_params(signature.variadic, signature.params.len())
            }
            Type::Target { name, types, integers } => {
                self.push("target(").quoted(*name);
                for &ty in types {
                    self.push(", ").ty(ty);
                }
                for &integer in integers {
                    self.push(", ").number(integer);
                }
                self.push(")")
            }
        }
    }

    pub fn address_space(&mut self, space: u32) -> &mut Self {
        self.push(" addrspace(").number(space).push(")")
    }

    /// The address space of a function or a callee, unless it goes without saying.
    pub fn code_address_space(&mut self, space: u32) -> &mut Self {
        let is_implied = space == 0 && self.module.data_layout.program_space == 0;
        if is_implied { self } else { self.address_space(space) }
    }

    /// Ends a list of `count` parameters.
    pub fn close_params(&mut self, variadic: bool, count: usize) -> &mut Self {
        self.push_if(variadic && count > 0, ", ").push_if(variadic, "...").push(")")
    }

    /// The members of a struct.
    pub fn braces<T: Copy>(
        &mut self,
        packed: bool,
        members: &[T],
        write: fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.push_if(packed, "<").push("{").push_if(!members.is_empty(), " ");
        self.commas(members.iter().copied(), write);
        self.push_if(!members.is_empty(), " ").push("}").push_if(packed, ">")
    }
}
