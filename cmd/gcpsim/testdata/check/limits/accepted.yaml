accepted:
  - address: google_storage_bucket.*
    attribute: force_destroy
    reason: only Terraform knows it
  - address: "*"
    attribute: terraform_labels
