#pragma once

#include "services/cache/store.h"
#include "services/documents/document.h"

// A reader of a published data source that the Metadata API does not report: a Pulse metric, or a flow that the API
// could not parse, such as one with parameters.
namespace tw {

struct UnseenReader {
    ItemRef item;
    QString name;
    /// The fields that a metric uses. Empty if it may use any.
    QStringList fields;
};

/// All such readers, by the LUID of the data source.
QMultiHash<QString, UnseenReader> unseenReaders(Database& database);

struct FlowInput {
    QString sourceName;
    QString contentUrl;
    QString project;
};

/// The flows that have no input in lineage, and whose file has not been read since they last changed. Each of them may
/// read any data source.
QList<Record> flowsWithUnknownInputs(Database& database);
void putFlowInputs(Store& store, const Record& flow, const QList<FlowInput>& inputs);
/// The published data sources that a flow reads.
QList<FlowInput> publishedInputsOf(const Document& flow);

} // namespace tw
