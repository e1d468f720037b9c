#pragma once

#include "services/cache/store.h"

// What reads a published data source unknown to the Metadata API: the metrics of Pulse, and flows that it could not
// parse, as with those that have parameters.
namespace tw {

struct UnseenReader {
    ItemRef item;
    QString name;
    /// Of a metric. None if it may use any.
    QStringList fields;
};

/// By the LUID of the source.
QMultiHash<QString, UnseenReader> unseenReaders(Database& database);

struct FlowInput {
    QString sourceName;
    QString contentUrl;
};

/// The flows that lineage gives no input, and whose file has not been read since they last changed. Each may read any
/// source.
QList<Record> flowsWithUnknownInputs(Database& database);
void putFlowInputs(Store& store, const Record& flow, const QList<FlowInput>& inputs);
/// The published sources that a .tfl or .tflx file reads. Throws Fault::BadInput.
QList<FlowInput> readFlowInputs(const QString& path);

} // namespace tw
