//! The protocol's side: lists the tools, and runs each call on a thread of its own.

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::arguments::Arguments;
use super::tools::{Output, Tools};
use crate::failure::{Failure, Stop};
use crate::http::{Fetcher, Settings};

struct Server {
    listed: Vec<Tool>,
    tools: Arc<Tools>,
    fetcher: Fetcher,
}

/// Serves on stdin and stdout, until stdin closes. Only this starts a runtime.
pub fn serve(settings: Settings) -> Result<(), Stop> {
    let failed = |cause: &dyn std::fmt::Display| Stop::Failed(format!("the MCP server stopped: {cause}"));
    let listed = serde_json::from_str(include_str!("tools.json")).expect("tools.json lists tools");
    let server = Server { listed, tools: Arc::default(), fetcher: Fetcher::new(settings) };
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(|cause| failed(&cause))?;
    let outcome = runtime.block_on(async {
        match server.serve((super::stdin::mended(), tokio::io::stdout())).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|cause| failed(&cause)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(failed(&cause)),
        }
    });
    // Dropping it would wait for downloads that nobody will read.
    runtime.shutdown_background();
    outcome
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("pagelens", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.listed.clone()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.listed.iter().find(|tool| tool.name == call.name) else {
            let message = format!("there is no tool `{}`; use read_page or digest", call.name);
            return Err(ErrorData::invalid_params(message, None));
        };
        let run = if tool.name == "digest" { Tools::digest } else { Tools::read_page };
        let (tools, arguments) =
            (Arc::clone(&self.tools), Arguments::new(call.arguments.unwrap_or_default(), &tool.input_schema));
        let fetcher = Arc::new(self.fetcher.branch());
        let own = Arc::clone(&fetcher);
        let work = tokio::task::spawn_blocking(move || run(&tools, arguments?, &own));
        let Some(outcome) = context.ct.run_until_cancelled(work).await else {
            fetcher.cancel();
            // rmcp sends no reply to a cancelled call.
            return Err(ErrorData::internal_error("the call was cancelled", None));
        };
        Ok(result(outcome.unwrap_or_else(|_| Err(Failure::bug()))).into())
    }
}

/// A failure is a result too, since a model is not shown protocol errors.
fn result(outcome: Result<Output, Failure>) -> CallToolResult {
    match outcome {
        Ok(Output { texts, fields }) => {
            let texts = texts.into_iter().filter(|text| !text.is_empty());
            let mut result = CallToolResult::success(texts.map(ContentBlock::text).collect());
            result.structured_content = Some(fields);
            result
        }
        Err(Failure { code, message }) => CallToolResult::error(vec![ContentBlock::text(format!("{code}: {message}"))]),
    }
}
