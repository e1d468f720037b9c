#pragma once

#include "services/operations/publishing/backup.h"

namespace tw {

/// The hosts and accounts of an item's connections, and which of them have an embedded password.
struct ItemLogins {
    QList<Login> all;
    QList<Login> embedded;

    void code(Codec& codec) {
        codec("all", all);
        codec("embedded", embedded);
    }
};

/// What a step needs to know in order to undo an overwrite.
struct Undoing {
    /// The revision number that the saved file had.
    qint64 revision = 0;
    /// If the overwrite stopped half-way: the columns as it left them, and as they were before.
    Values left;
    Values wanted;
    /// The belongings that the overwrite destroyed, and that the undo restores.
    QList<Belonging> belongings;
    /// The connections' accounts as the overwrite left them. Any other account was set by someone else.
    std::optional<ItemLogins> logins;
    /// The texts of the hazards to ignore, because they only reverse the overwrite's own changes.
    QStringList ownHazards;

    void code(Codec& codec);
};

/// The intended result of a publish.
struct PublishIntent {
    FileOrigin origin;
    /// The item's name and project, and perhaps its description, tabs, and flags for Bridge and encryption.
    Values values;
    QStringList hiddenSheets;
    /// Sheets to show, though they were hidden in the workbook that is overwritten.
    QStringList shownSheets;
    bool skipsConnectionCheck = false;
    bool overwrites = false;
    /// Whether this intent's description, tabs and hidden sheets replace those of the item that is overwritten.
    bool replacesSettings = false;
    /// The tags that the item must have, and those that it must not have. Other tags are left alone.
    QStringList tags;
    QStringList unwantedTags;

    /// The account whose password was given, and perhaps its host. The password goes to the connections that use that
    /// account.
    Login givenLogin;
    /// Whether `givenLogin` may replace the account on the file's only host, if no connection uses it.
    bool mayChangeAccount = false;
    /// The accounts whose passwords the publish embeds. Each password is a secret of the step, named by `secretNameOf`.
    QList<Login> logins;
    /// The accounts whose passwords were embedded in the item that the file came from.
    QList<Login> formerLogins;

    // For an item that is recreated from its backup.
    /// The ids that its views had, by their names.
    QMap<QString, QString> formerViews;
    /// The keys of the belongings that the plan gives back to it or, in the undo of an undo, gave back.
    QStringList formerKeys;

    std::optional<Undoing> undoing;

    void code(Codec& before, Codec& after);
};

/// The name of the step's secret for this account, such as "svc on db.example.com".
QString secretNameOf(const Login& login);
/// The accounts whose embedded passwords can be entered again.
QList<Login> passwordsIn(const Inventory& inventory);
/// Whether both have the same host and the same account, whatever their ports.
bool isSameAccount(const Login& first, const Login& second);

} // namespace tw
