//! What a frame says, in the terms of JSON-RPC.

use lsp_types::json_rpc::{Error, Id};
use lsp_types::{ErrorCodes, LspErrorCodes};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::transport::Frame;

/// A message from the client.
pub enum Message {
    Request {
        id: Id,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The answer to a request of the server's. None of those has a result that matters.
    Response,
    /// It is none of those, and is answered with this error.
    Malformed {
        id: Id,
        error: Error,
    },
}

impl From<Frame> for Message {
    fn from(frame: Frame) -> Self {
        let unreadable = |reason: String| Self::Malformed {
            id: Id::Null,
            error: error(ErrorCodes::ParseError, reason),
        };
        match frame {
            Frame::BadHeader => unreadable("a header has no valid `Content-Length`".into()),
            Frame::Body(body) => match serde_json::from_slice(&body) {
                Ok(json) => Self::from_json(json),
                Err(reason) => unreadable(format!("a message is not JSON: {reason}")),
            },
        }
    }
}

impl Message {
    fn from_json(mut json: Value) -> Self {
        let mut take = |field: &str| json.get_mut(field).map(Value::take);
        let id = take("id").map(|id| serde_json::from_value(id).unwrap_or(Id::Null));
        let params = take("params").unwrap_or(Value::Null);
        let is_response = take("result").is_some() || take("error").is_some();
        match (id, take("method")) {
            (Some(id), Some(Value::String(method))) => Self::Request { id, method, params },
            (None, Some(Value::String(method))) => Self::Notification { method, params },
            (Some(_), None) if is_response => Self::Response,
            (id, _) => Self::Malformed {
                id: id.unwrap_or(Id::Null),
                error: error(ErrorCodes::InvalidRequest, "a message must name its `method`"),
            },
        }
    }
}

/// The parameters of a message, as the type that its method takes.
pub fn parameters<P: DeserializeOwned>(params: Value) -> Result<P, Error> {
    serde_json::from_value(params)
        .map_err(|reason| error(ErrorCodes::InvalidParams, format!("bad parameters: {reason}")))
}

/// An error to answer with.
pub fn error(code: ErrorCodes, message: impl Into<String>) -> Error {
    Error { code, message: message.into(), data: None }
}

/// The answer to a request that is well formed but cannot be met. Editors show its reason.
pub fn refusal(reason: impl ToString) -> Error {
    error(ErrorCodes::Custom(LspErrorCodes::RequestFailed.into()), reason.to_string())
}
