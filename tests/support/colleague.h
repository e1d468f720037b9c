#pragma once

#include "tests/support/rig.h"

namespace tw::test {

// What another administrator does on the demo site, unknown to the cache. Each returns the id of what it made.

QString addItem(Content& content, const QString& path, Item item);
/// A task or a subscription, for `addItem`.
Item weekly(QMap<QString, QString> fields);
QString addProject(Content& content, const QString& name, const QString& parentId = {});
/// With one view, and the project's default rules.
QString addWorkbook(Content& content, const QString& name, const QString& projectId, const QString& ownerId);
QString addUser(Content& content, const QString& name, const QString& role);
QString addGroup(Content& content, const QString& name, const QStringList& members = {});

/// Of a workbook, its views too. A lock then overwrites what it governs.
void setFields(Content& content, const QString& path, const QString& id, const QMap<QString, QString>& fields);
/// A new revision, published by its owner, whose file holds `mark`.
void republish(Content& content, const QString& workbookId, const QString& mark);

/// The XML of a workbook with these sheets, and a database connection if there is a host.
QByteArray workbookFile(const QStringList& sheets, const QString& mark = {}, const QString& host = {});

} // namespace tw::test
